package dev.hivetune.report.html;

import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Load;
import dev.hivetune.cost.Stage;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Diff;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.sandbox.Skipped;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.tune.Measurement;
import dev.hivetune.tune.Trial;
import dev.hivetune.tune.Tuned;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Results that are made up, so that a page of hundreds of files needs no verifier. */
final class Samples {
    static final String QUERY = "select count(distinct a) from t;";
    private static final String REWRITTEN = "select count(a)\nfrom (select a from t group by a) deduplicated;";

    private Samples() {}

    /** A hundred files each: with an estimate that grows with their number, without one, with a suggestion, and quiet. */
    static HtmlReport folder() {
        HtmlReport report = new HtmlReport(ReportedCommand.OPTIMIZE);
        for (int i = 0; i < 100; i++) {
            report.add(new Optimized(source("quiet-" + i), QUERY, List.of(), List.of(), List.of()));
            report.add(List.of(new Diagnostic(
                    source("suggested-" + i), 30, "unpruned-scan", Severity.WARNING, "every partition is read")));
            report.add(changed(source("assumed-" + i), assumed()));
            report.add(changed(source("estimated-" + i), estimated(1e8 * (i + 1))));
        }
        return report;
    }

    static HtmlReport threeChanges() {
        Source source = new Source("job.hql", (QUERY + "\n").repeat(3));
        List<Optimized.Change> changes = List.of(
                change(source, 1, estimated(1e7)), change(source, 2, assumed()), change(source, 3, estimated(1e9)));
        HtmlReport report = new HtmlReport(ReportedCommand.OPTIMIZE);
        report.add(new Optimized(source, (REWRITTEN + "\n").repeat(3), changes, List.of(), List.of()));
        return report;
    }

    /** Each gains more than the one before. */
    static Optimized changes(Source source, int count) {
        List<Optimized.Change> changes = IntStream.range(0, count)
                .mapToObj(i -> change(source, i + 1, estimated(1e8 * (i + 1))))
                .toList();
        return new Optimized(source, "", changes, List.of(), List.of());
    }

    static HtmlReport tuning() {
        Source source = new Source("job.hql", QUERY + "\nload data inpath '/in' into table t;");
        Optimized script = changed(source, assumed());
        Trial trial = new Trial(
                source,
                new Span(0, QUERY.length()),
                OptionalLong.of(1200),
                new Measurement(
                        "as written",
                        List.of(),
                        runs(9000, 10_000, 12_000),
                        Measurement.Outcome.BASELINE,
                        "the baseline"),
                List.of(
                        new Measurement(
                                "distinct-bottleneck=dedup-first",
                                script.changes(),
                                runs(2400, 2500, 2900),
                                Measurement.Outcome.KEPT,
                                "kept"),
                        new Measurement(
                                "distinct-bottleneck=flags",
                                script.changes(),
                                runs(1000),
                                Measurement.Outcome.DIFFERENT,
                                "gave other rows"),
                        new Measurement(
                                "distinct-bottleneck=hybrid",
                                script.changes(),
                                runs(),
                                Measurement.Outcome.UNDECIDED,
                                "the budget ended")));
        Skipped skipped = new Skipped(source, source.line(QUERY.length() + 1), "LOAD cannot be redirected", false);
        HtmlReport report = new HtmlReport(ReportedCommand.TUNE);
        report.add(new Tuned(script, List.of(trial), List.of(skipped)), "Hive 4.0.1", Secrets.in(source));
        return report;
    }

    static Source source(String name) {
        return new Source(name + ".hql", QUERY);
    }

    static Optimized changed(Source source, Gain gain) {
        return new Optimized(source, REWRITTEN, List.of(change(source, 1, gain)), List.of(), List.of());
    }

    /** The busiest task gets a sixteenth of what it did, and the work doubles. */
    static Gain estimated(double rows) {
        return Gain.estimated(
                "all reducers share the rows",
                Load.of(Stage.skewed("count", rows, rows, 32)),
                Load.of(Stage.spread("deduplicate", 2 * rows, 32)));
    }

    static Gain assumed() {
        return new Gain(
                "all reducers share the rows",
                new Gain.Assumed(
                        "tables are taken to be big",
                        List.of(new Gain.Outline("count", Gain.Share.LOPSIDED, "every row")),
                        List.of(Gain.Outline.even("deduplicate"))));
    }

    private static Optimized.Change change(Source source, int line, Gain gain) {
        int offset = (line - 1) * (QUERY.length() + 1);
        Diagnostic finding =
                new Diagnostic(source, offset, "distinct-bottleneck", Severity.WARNING, "one reducer gets every row");
        return new Optimized.Change(
                finding, "dedup-first", gain, "no difference found", new Diff(line, QUERY, REWRITTEN));
    }

    private static List<Duration> runs(long... milliseconds) {
        return Arrays.stream(milliseconds).mapToObj(Duration::ofMillis).toList();
    }
}
