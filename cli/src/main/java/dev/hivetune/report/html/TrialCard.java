package dev.hivetune.report.html;

import dev.hivetune.report.Words;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.tune.Measurement;
import dev.hivetune.tune.Trial;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** One statement's forms, as {@code tune} measured them. The baseline comes first. */
record TrialCard(String engine, CodeLine start, int lastLine, OptionalLong rows, List<Form> forms, Optional<Win> win) {
    /**
     * @param bar the median, and {@code runs} each run, as percentages of the trial's slowest run
     * @param diffs those of a candidate that was not kept; the others stand with the changes
     */
    record Form(
            String label,
            Measurement.Outcome outcome,
            String remark,
            String median,
            String range,
            String bar,
            List<String> runs,
            List<SideBySide> diffs) {
        String cssClass() {
            return switch (outcome) {
                case KEPT -> "kept";
                case DIFFERENT -> "different";
                default -> "plain";
            };
        }
    }

    /** The medians of the baseline and of the candidate that was kept. */
    record Win(Duration before, Duration after, double speedUp) {
        Duration saved() {
            return before.minus(after);
        }

        String verdict() {
            return Words.times(speedUp) + " faster";
        }

        String times() {
            return Words.time(before) + " → " + Words.time(after);
        }
    }

    static TrialCard of(Trial trial, String engine, Secrets secrets) {
        List<Measurement> all = trial.measurements();
        Duration axis = all.stream()
                .flatMap(form -> form.slowest().stream())
                .max(Comparator.naturalOrder())
                .orElse(Duration.ZERO);
        return new TrialCard(
                secrets.hiddenIn(engine),
                StatementExcerpt.at(secrets, trial.statements().start()).coloured(),
                trial.source().position(trial.statements().end()).line(),
                trial.rows(),
                all.stream().map(form -> form(form, axis, secrets)).toList(),
                trial.kept()
                        .map(kept -> new Win(
                                trial.baseline().median().orElseThrow(),
                                kept.median().orElseThrow(),
                                trial.speedUp(kept).orElseThrow())));
    }

    int line() {
        return start.number();
    }

    String lines() {
        return lastLine > line() ? "Lines " + line() + "–" + lastLine : "Line " + line();
    }

    /** Whether any candidate got as far as a verdict. */
    boolean isMeasured() {
        return forms.stream().skip(1).anyMatch(form -> form.outcome() != Measurement.Outcome.UNDECIDED);
    }

    private static Form form(Measurement form, Duration axis, Secrets secrets) {
        Function<Duration, String> length = time -> Words.percent((double) time.toNanos(), (double) axis.toNanos());
        boolean isInScript =
                form.outcome() == Measurement.Outcome.KEPT || form.outcome() == Measurement.Outcome.BASELINE;
        return new Form(
                form.label(),
                form.outcome(),
                secrets.hiddenIn(form.remark()),
                form.median().map(Words::time).orElse("not timed"),
                range(form),
                length.apply(form.median().orElse(Duration.ZERO)),
                form.runs().stream().map(length).toList(),
                isInScript
                        ? List.of()
                        : form.changes().stream()
                                .map(change -> SideBySide.of(SideBySide.masked(change.diff(), secrets)))
                                .toList());
    }

    private static String range(Measurement form) {
        int runs = form.runs().size();
        if (runs < 2) {
            return runs == 0 ? "" : "1 run";
        }
        return runs + " runs, " + Words.time(form.fastest().orElseThrow()) + " to "
                + Words.time(form.slowest().orElseThrow());
    }
}
