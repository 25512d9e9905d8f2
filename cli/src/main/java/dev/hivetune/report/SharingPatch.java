package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.sharing.SharingPlan;
import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.shell.WriteBack;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Span;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Writes the patch that makes one job read a shared table, or says why there is none. */
record SharingPatch(SharingPlan plan, SharingReport.JobFile file, Secrets secrets) {
    /** The hunks are in the file's own encoding, or they would not apply. */
    byte[] bytesFor(List<SharingPlan.ReaderEdit> readers) {
        if (!Wrapper.isOne(file.source())) {
            return diff(readers.stream()
                    .flatMap(reader -> reader.edits().list().stream())
                    .toList());
        }
        Wrapper wrapper = Wrapper.read(file.source(), file.aliases());
        List<Edit> edits = new ArrayList<>();
        for (SharingPlan.ReaderEdit reader : readers) {
            WriteBack written = writeBack(wrapper, reader);
            if (written instanceof WriteBack.Refused refused) {
                return utf8(readers.stream()
                        .map(next -> byHand(next, refused.reason()))
                        .collect(joining()));
            }
            edits.addAll(((WriteBack.Written) written).edits().list());
        }
        return diff(edits);
    }

    private WriteBack writeBack(Wrapper wrapper, SharingPlan.ReaderEdit reader) {
        Span extent = extentOf(reader);
        EmbeddedScript script = wrapper.scripts().stream()
                .filter(one -> one.source().text().equals(reader.script().text())
                        && one.source().offsetInFile(extent.start())
                                == reader.script().offsetInFile(extent.start()))
                .findFirst()
                .orElseThrow();
        return wrapper.write(script, extent, reader.edits(), plan.target().dialect());
    }

    private String byHand(SharingPlan.ReaderEdit reader, String reason) {
        Span extent = extentOf(reader);
        return "No patch for %s, since %s. From line %d to line %d, its SQL must become:\n%s\n"
                .formatted(
                        Cells.printable(reader.place().file()),
                        secrets.hiddenIn(reason),
                        reader.script().position(extent.start()).line(),
                        reader.script().position(extent.end()).line(),
                        secrets.surelyHiddenIn(reader.edits().applyTo(reader.script(), extent)));
    }

    private byte[] diff(List<Edit> edits) {
        UnifiedDiff diff = new UnifiedDiff(file.source(), new Edits(edits).applyTo(file.source()));
        return diff.secretInChangedLine()
                .map(line -> utf8("No patch, since it would show " + FileLines.of(line)
                        + ", which may hold a secret. Edit that query by hand to read "
                        + Cells.printable(plan.tableName()) + ".\n"))
                .orElseGet(() -> diff.patch(file.patchPath(), file.encoder()));
    }

    private static Span extentOf(SharingPlan.ReaderEdit reader) {
        return reader.edits().hull(reader.edits().list().get(0).span());
    }

    private static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
