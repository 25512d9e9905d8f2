package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.sandbox.Skipped;
import dev.hivetune.tune.Measurement;
import dev.hivetune.tune.Trial;
import dev.hivetune.tune.Tuned;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/** What {@code tune} says: a table for each trial, what it skipped, and what it changed. */
public final class TuningReport {
    private static final List<String> HEADER =
            List.of("form", "runs", "median", "fastest", "slowest", "speed-up", "outcome");

    private TuningReport() {}

    public static String of(Tuned tuned, String engine, Secrets secrets) {
        List<String> lines = new ArrayList<>();
        tuned.trials().forEach(trial -> lines.addAll(trial(trial, secrets)));
        tuned.skipped().forEach(skipped -> lines.add(skipped(skipped, secrets)));
        StatisticsAdvice statistics = new StatisticsAdvice();
        return lines.stream().map(line -> line + "\n").collect(joining())
                + TerminalReport.optimized(tuned.script(), secrets, false, statistics)
                + statistics.text()
                + summary(tuned, engine);
    }

    static String skipped(Skipped skipped, Secrets secrets) {
        return skipped.position() + ": skipped: " + Cells.printable(secrets.hiddenIn(skipped.reason()));
    }

    private static List<String> trial(Trial trial, Secrets secrets) {
        List<String> remarks =
                trial.candidates().stream().map(Measurement::remark).distinct().toList();
        if (trial.rows().isEmpty() && remarks.size() == 1) {
            return List.of("%s: %s %s"
                    .formatted(
                            trial.position(),
                            Words.count(trial.candidates().size(), "candidate"),
                            Cells.printable(secrets.hiddenIn(remarks.get(0)))));
        }
        int lastLine = trial.source().position(trial.statements().end()).line();
        String title = trial.position() + ": measured"
                + (lastLine > trial.position().line() ? " to line " + lastLine : "")
                + (trial.rows().isPresent() ? ", " + Words.count(trial.rows().getAsLong(), "row") : "");
        List<List<String>> rows = trial.measurements().stream()
                .map(form -> row(trial, form, secrets))
                .toList();
        return TextTable.titled(title, TextTable.framed(HEADER, rows));
    }

    private static List<String> row(Trial trial, Measurement form, Secrets secrets) {
        OptionalDouble speedUp = trial.speedUp(form);
        return List.of(
                form.label(),
                String.valueOf(form.runs().size()),
                seconds(form.median()),
                seconds(form.fastest()),
                seconds(form.slowest()),
                speedUp.isPresent() && !form.equals(trial.baseline())
                        ? String.format(Locale.ROOT, "%.2f×", speedUp.getAsDouble())
                        : "",
                Cells.printable(secrets.hiddenIn(form.remark())));
    }

    private static String seconds(Optional<Duration> time) {
        return time.map(known -> String.format(Locale.ROOT, "%.2f s", (double) known.toMillis() / 1000))
                .orElse("");
    }

    private static String summary(Tuned tuned, String engine) {
        long kept = tuned.trials().stream()
                .filter(trial -> trial.kept().isPresent())
                .count();
        long measured = tuned.trials().stream()
                .flatMap(trial -> trial.candidates().stream())
                .filter(candidate -> candidate.outcome() != Measurement.Outcome.UNDECIDED)
                .count();
        return tuned.trials().isEmpty()
                ? "Nothing was measured on " + engine + ".\n"
                : "Kept %s of %s measured on %s.\n"
                        .formatted(kept == 0 ? "none" : kept, Words.count(measured, "candidate"), engine);
    }
}
