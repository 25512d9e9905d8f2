package dev.hivetune.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.TableName;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.sharing.SharingPlan;
import dev.hivetune.sharing.SharingPlanner;
import dev.hivetune.shell.flow.ClientAliases;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Source;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The plans for work that jobs repeat. Nothing in a plan is indented, so that its script and its patch can be copied as they stand. */
public final class SharingReport {
    /**
     * One of the run's files.
     *
     * @param aliases the names of Hive's clients, if it is a shell script
     * @param encoder gives a text in the file's encoding
     */
    public record JobFile(Source source, ClientAliases aliases, String patchPath, Function<String, byte[]> encoder) {}

    private final SharingPlanner.Proposals proposals;
    private final Map<String, JobFile> filesByName;
    private final Function<Source, Secrets> secrets = Secrets.byFile();

    public SharingReport(SharingPlanner.Proposals proposals, Map<String, JobFile> filesByName) {
        this.proposals = proposals;
        this.filesByName = filesByName;
    }

    /** UTF-8, but for the hunks of a file that has another encoding. */
    public byte[] bytes() {
        ByteArrayOutputStream report = new ByteArrayOutputStream();
        int rank = 1;
        for (SharingPlan plan : proposals.plans()) {
            Map<String, List<SharingPlan.ReaderEdit>> byFile = plan.edits().stream()
                    .collect(groupingBy(edit -> edit.place().file(), LinkedHashMap::new, toCollection(ArrayList::new)));
            startSection(report, describe(rank++, plan, byFile.size()));
            byFile.forEach((name, edits) ->
                    report.writeBytes(new SharingPatch(plan, file(name), secretsIn(name)).bytesFor(edits)));
        }
        if (!proposals.unshared().isEmpty()) {
            startSection(
                    report,
                    proposals.unshared().stream()
                            .map(this::describe)
                            .collect(joining("", "== Repeated, but left alone\n", "")));
        }
        return report.toByteArray();
    }

    public String summary() {
        int plans = proposals.plans().size();
        return (plans == 0 ? "No work to share" : Words.count(plans, "table") + " to share")
                + (proposals.unlisted() == 0
                        ? ""
                        : "; raise --top to verify and list up to " + Words.number(proposals.unlisted()) + " more")
                + ". No file was changed.\n";
    }

    private String describe(int rank, SharingPlan plan, int jobs) {
        List<Position> readers =
                plan.edits().stream().map(SharingPlan.ReaderEdit::place).toList();
        String inputs = plan.inputs().stream().map(TableName::toString).collect(joining(", "));
        String parameters = masked(String.join(", ", plan.parameters()), readers, Secrets::surelyHiddenIn);
        String script = masked(plan.script(), readers, Secrets::surelyHiddenIn);
        return """
                == %d. The same %s of %s, in %s
                Saves:    about %d%% of the work of their statements, %s
                Checked:  no difference found on generated databases, for each reader
                Order:    1. %s
                          2. the new job, on %s%s
                          3. %s

                The new job%s:

                %s
                The readers:

                """.formatted(
                rank,
                plan.noun(),
                Cells.printable(Secrets.hiddenInNames(inputs)),
                Words.count(jobs, "job"),
                Math.max(1, Math.round(100 * plan.shareSaved())),
                plan.isMeasured() ? "estimated from statistics" : "guessed without statistics",
                plan.writers().isEmpty() ? "whatever writes those tables" : FileLines.of(plan.writers()),
                EngineFamily.of(plan.target()).title(),
                parameters.isEmpty() ? "" : ", with the same " + parameters + " as every reader",
                FileLines.of(readers),
                script.equals(plan.script())
                        ? ""
                        : " is incomplete; before you run it, copy what ••• hides from " + FileLines.of(readers.get(0)),
                script);
    }

    private String describe(SharingPlanner.Unshared work) {
        return "  The " + work.noun() + " at " + FileLines.of(work.places()) + "\n    "
                + Cells.printable(masked(work.reason(), work.places(), Secrets::hiddenIn)) + "\n";
    }

    /** A value that is a secret in one of the readers is so in all. */
    private String masked(String text, List<Position> readers, BiFunction<Secrets, String, String> mask) {
        String masked = text;
        for (String name : readers.stream().map(Position::file).distinct().toList()) {
            masked = mask.apply(secretsIn(name), masked);
        }
        return masked;
    }

    private Secrets secretsIn(String name) {
        return secrets.apply(file(name).source());
    }

    private JobFile file(String name) {
        return requireNonNull(filesByName.get(name));
    }

    private static void startSection(ByteArrayOutputStream report, String text) {
        report.writeBytes(((report.size() == 0 ? "" : "\n") + text).getBytes(StandardCharsets.UTF_8));
    }
}
