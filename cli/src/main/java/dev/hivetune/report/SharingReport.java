package dev.hivetune.report;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.TableName;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.sharing.SharingPlan;
import dev.hivetune.sharing.SharingPlanner;
import dev.hivetune.shell.EmbeddedScript;
import dev.hivetune.shell.Wrapper;
import dev.hivetune.shell.WriteBack;
import dev.hivetune.shell.flow.ClientAliases;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The plans for work that jobs repeat. Nothing in a plan is indented, so that its script and its patch can be copied as they stand.
 *
 * @param aliases gives the names of Hive's clients in a shell script, by the script's name
 */
public record SharingReport(SharingPlanner.Proposals proposals, Function<String, ClientAliases> aliases) {
    public String text() {
        List<String> sections = new ArrayList<>();
        for (SharingPlan plan : proposals.plans()) {
            sections.add(section(sections.size() + 1, plan));
        }
        if (!proposals.unshared().isEmpty()) {
            sections.add(proposals.unshared().stream()
                    .map(piece -> "  The " + piece.noun() + " at " + places(piece.places()) + "\n    "
                            + Cells.printable(Secrets.NONE.hiddenIn(piece.reason())) + "\n")
                    .collect(joining("", "== Repeated, but left alone\n", "")));
        }
        return String.join("\n", sections);
    }

    public String summary() {
        int plans = proposals.plans().size();
        return (plans == 0 ? "No work to share" : Words.count(plans, "table") + " to share")
                + (proposals.unlisted() == 0
                        ? ""
                        : "; a larger --top checks up to " + Words.number(proposals.unlisted()) + " more")
                + ". No file was changed.\n";
    }

    private String section(int rank, SharingPlan plan) {
        List<Position> readers =
                plan.edits().stream().map(SharingPlan.ReaderEdit::place).toList();
        Map<String, List<SharingPlan.ReaderEdit>> byFile = plan.edits().stream()
                .collect(groupingBy(edit -> edit.place().file(), LinkedHashMap::new, toCollection(ArrayList::new)));
        Secrets ofFirst = Secrets.in(plan.edits().get(0).script().file());
        String inputs = plan.inputs().stream().map(TableName::toString).collect(joining(", "));
        return """
                == %d. The same %s of %s, in %s
                Saves:    about %d%% of the work of their statements, %s
                Checked:  no difference found on generated databases, for each reader
                Order:    1. %s
                          2. the new job, on %s%s
                          3. %s

                The new job:

                %s
                The readers:

                %s""".formatted(
                rank,
                plan.noun(),
                Cells.printable(inputs),
                Words.count(byFile.size(), "job"),
                Math.max(1, Math.round(100 * plan.shareSaved())),
                plan.isMeasured() ? "by the statistics" : "guessed from their shape",
                plan.writers().isEmpty() ? "whatever writes those tables" : places(plan.writers()),
                EngineFamily.of(plan.target()).title(),
                plan.parameters().isEmpty()
                        ? ""
                        : ", with the same " + ofFirst.surelyHiddenIn(String.join(", ", plan.parameters()))
                                + " as every reader",
                places(readers),
                ofFirst.surelyHiddenIn(plan.script()),
                byFile.values().stream().map(edits -> patch(edits, plan)).collect(joining()));
    }

    private String patch(List<SharingPlan.ReaderEdit> ofFile, SharingPlan plan) {
        Source file = ofFile.get(0).script().file();
        if (!Wrapper.isOne(file)) {
            return diff(
                    file,
                    ofFile.stream()
                            .flatMap(edit -> edit.edits().list().stream())
                            .toList());
        }
        Wrapper wrapper = Wrapper.read(file, aliases.apply(file.name()));
        List<Edit> edits = new ArrayList<>();
        for (SharingPlan.ReaderEdit edit : ofFile) {
            WriteBack written = writeBack(wrapper, edit, plan);
            if (written instanceof WriteBack.Refused refused) {
                return ofFile.stream()
                        .map(next -> byHand(next, refused.reason()))
                        .collect(joining());
            }
            edits.addAll(((WriteBack.Written) written).edits().list());
        }
        return diff(file, edits);
    }

    private static WriteBack writeBack(Wrapper wrapper, SharingPlan.ReaderEdit edit, SharingPlan plan) {
        Span extent = edit.edits().hull(edit.edits().list().get(0).span());
        EmbeddedScript script = wrapper.scripts().stream()
                .filter(one -> one.source().text().equals(edit.script().text())
                        && one.source().offsetInFile(extent.start())
                                == edit.script().offsetInFile(extent.start()))
                .findFirst()
                .orElseThrow();
        return wrapper.write(script, extent, edit.edits(), plan.target().dialect());
    }

    private static String byHand(SharingPlan.ReaderEdit edit, String reason) {
        Span extent = edit.edits().hull(edit.edits().list().get(0).span());
        Secrets secrets = Secrets.in(edit.script().file());
        return "No patch for %s, since %s. From line %d to line %d, its SQL must become:\n%s\n"
                .formatted(
                        Cells.printable(edit.place().file()),
                        secrets.hiddenIn(reason),
                        edit.script().position(extent.start()).line(),
                        edit.script().position(extent.end()).line(),
                        secrets.surelyHiddenIn(edit.edits().applyTo(edit.script(), extent)));
    }

    private static String diff(Source file, List<Edit> edits) {
        UnifiedDiff diff = new UnifiedDiff(file, new Edits(edits).applyTo(file));
        return diff.secretInChangedLine()
                .map(line ->
                        "No patch, since it would show " + ReadingGaps.place(line) + ", which may hold a secret.\n")
                .orElseGet(() -> UnifiedDiff.header(file.name().replaceFirst("^(?:\\.?/)+", "")) + diff.hunks());
    }

    private static String places(List<Position> places) {
        return places.stream().map(ReadingGaps::place).distinct().collect(joining(", "));
    }
}
