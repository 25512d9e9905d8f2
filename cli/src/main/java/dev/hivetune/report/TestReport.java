package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.verify.job.Mismatch;
import dev.hivetune.verify.job.Recording;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The results of {@code test} for a terminal. A test that passes gets no line. */
public final class TestReport {
    private static final int MOST_ROWS = 20;
    private static final int MOST_MISSES = 5;

    private TestReport() {}

    public static String of(TestResult result) {
        TestResult.Outcome outcome = result.outcome();
        if (outcome instanceof TestResult.Failed failed) {
            return failed.mismatches().stream().map(TestReport::of).collect(joining());
        } else if (outcome instanceof TestResult.Recorded recorded) {
            return of(recorded);
        } else if (outcome instanceof TestResult.Broken broken) {
            String cause = Cells.printable(broken.cause());
            return (cause.startsWith(result.name()) ? "" : result.name() + ": ") + cause + "\n";
        }
        return outcome instanceof TestResult.Updated ? result.name() + ": updated\n" : "";
    }

    private static String of(TestResult.Recorded recorded) {
        Recording test = recorded.recording();
        String coverage = test.conditions() == 0
                ? ""
                : ", " + (test.conditions() - test.missed().size()) + " of " + test.conditions()
                        + " conditions seen both ways";
        return recorded.file() + ": " + Words.count(test.inputRows(), "row") + " in, "
                + Words.count(test.outputRows(), "row") + " out" + coverage + "\n"
                + test.missed().stream()
                        .distinct()
                        .limit(MOST_MISSES)
                        .map(miss -> "  " + Secrets.NONE.hiddenIn(Cells.printable(miss)) + "\n")
                        .collect(joining())
                + (test.outputRows() == 0
                        ? "  No row came out, so the test shows little. Add rows by hand, and run it with --update.\n"
                        : "");
    }

    private static String of(Mismatch mismatch) {
        String title = mismatch.position() + ": " + mismatch.subject();
        if (mismatch.missing().isEmpty() && mismatch.unexpected().isEmpty()) {
            return title + " has the expected rows in another order\n";
        }
        List<List<String>> rows = Stream.concat(
                        marked("missing", mismatch.missing()), marked("unexpected", mismatch.unexpected()))
                .toList();
        return title + " has " + mismatch.missing().size() + " missing and "
                + Words.count(mismatch.unexpected().size(), "unexpected row")
                + (rows.size()
                                < mismatch.missing().size()
                                        + mismatch.unexpected().size()
                        ? "; these are the first"
                        : "")
                + "\n"
                + TextTable.framed(withMark("", mismatch.columns()), rows).stream()
                        .collect(joining("\n", "", "\n"));
    }

    private static Stream<List<String>> marked(String mark, List<List<String>> rows) {
        return rows.stream().limit(MOST_ROWS).map(row -> withMark(mark, row));
    }

    private static List<String> withMark(String mark, List<String> cells) {
        return Stream.concat(Stream.of(mark), cells.stream().map(Cells::printable))
                .toList();
    }

    public static String summary(List<TestResult> results) {
        return Stream.of(
                        Map.entry(TestResult.Recorded.class, "recorded"),
                        Map.entry(TestResult.Passed.class, "passed"),
                        Map.entry(TestResult.Updated.class, "updated"),
                        Map.entry(TestResult.Failed.class, "failed"),
                        Map.entry(TestResult.Broken.class, "could not run"))
                .filter(kind -> count(results, kind.getKey()) > 0)
                .map(kind -> count(results, kind.getKey()) + " " + kind.getValue())
                .collect(joining(", ", "Tests: ", ".\n"));
    }

    static long count(List<TestResult> results, Class<? extends TestResult.Outcome> kind) {
        return results.stream()
                .map(TestResult::outcome)
                .filter(kind::isInstance)
                .count();
    }
}
