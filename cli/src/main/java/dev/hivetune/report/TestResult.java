package dev.hivetune.report;

import dev.hivetune.verify.job.Mismatch;
import dev.hivetune.verify.job.Recording;
import java.time.Duration;
import java.util.List;

/** What became of one test, or of one job that was to get a test. */
public record TestResult(String name, Outcome outcome, Duration time) {
    public sealed interface Outcome {}

    public record Passed() implements Outcome {}

    public record Failed(List<Mismatch> mismatches) implements Outcome {}

    public record Updated() implements Outcome {}

    public record Recorded(String file, Recording recording) implements Outcome {}

    /** The test or its job could not be run. */
    public record Broken(String cause) implements Outcome {}
}
