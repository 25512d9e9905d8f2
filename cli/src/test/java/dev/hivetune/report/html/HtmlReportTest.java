package dev.hivetune.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HtmlReportTest {
    private final HtmlReport report = new HtmlReport(ReportedCommand.CHECK);

    @Test
    void onlyChangesWithAnEstimateAreAddedUpAndMoreWorkIsSaidSo() {
        report.add(Samples.changed(Samples.source("a"), Samples.estimated(16e6)));
        report.add(Samples.changed(Samples.source("b"), Samples.estimated(1184e6)));
        report.add(Samples.changed(Samples.source("c"), Samples.assumed()));

        assertThat(report.render())
                .contains(
                        "16× fewer",
                        "1.2 billion → 75 million, in the 2 of 3 changes with an estimate",
                        "2× more",
                        "1.2 billion → 2.4 billion");
    }

    @Test
    void withoutStatisticsThereIsAnAssumptionAndNoFigure() {
        report.add(Samples.changed(Samples.source("a"), Samples.assumed()));

        assertThat(report.render())
                .contains("No estimate", "tables are taken to be big", "a sketch, not to scale")
                .doesNotContain("×", ">estimated<", ">measured<");
    }

    @Test
    void aFindingThatIsShownAsAChangeIsNotRepeated() {
        Optimized result = Samples.changed(Samples.source("a"), Samples.assumed());
        report.add(result);
        report.add(List.of(
                result.changes().get(0).finding(),
                new Diagnostic(result.original(), 30, "repeated-scan", Severity.WARNING, "b.hql scans it too")));

        assertThat(report.render())
                .containsOnlyOnce("one reducer gets every row")
                .contains("b.hql scans it too");
    }

    @Test
    void aPageStaysSmallAndCountsWhatItLeavesOut() {
        Source source = new Source("a.hql", (Samples.QUERY + "\n").repeat(5000));
        report.add(Samples.changes(source, 300));
        report.add(IntStream.range(0, 5000)
                .mapToObj(i -> new Diagnostic(
                        source, (Samples.QUERY.length() + 1) * i, i < 4999 ? "common" : "rare", Severity.WARNING, "no"))
                .toList());

        assertThat(report.render())
                .contains(
                        "Line 300 ",
                        "And 200 more that gain",
                        "rare",
                        "And 4,949 more of the same",
                        "5,000 suggestions")
                .doesNotContain("Line 200 ");
    }

    @Test
    void theFilesThatGainLeastGetOnlyTheirRow() {
        IntStream.range(0, 12)
                .forEach(i -> report.add(Samples.changes(new Source(i + ".hql", "\n".repeat(5000)), 100)));

        assertThat(report.render().split("The page is full", -1)).hasSize(3);
    }

    @Test
    void aLongLineIsShownOnlyAroundItsFinding() {
        Source source = new Source("a.hql", "select " + "1 + ".repeat(100_000) + "needle + " + "1 + ".repeat(100_000));
        report.add(
                List.of(new Diagnostic(source, source.text().indexOf("needle"), "syntax-error", Severity.ERROR, "no")));

        assertThat(report.render()).contains("needle").hasSizeLessThan(30_000);
    }
}
