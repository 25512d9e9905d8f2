package dev.hivetune.sandbox;

import dev.hivetune.catalog.TableName;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What came of some statements.
 *
 * @param outputs what they returned and wrote, in order
 * @param time that the engine took for their queries alone
 * @param scratch the tables that hold their rows
 */
public record Run(State after, List<Output> outputs, Duration time, List<Skipped> skipped, List<TableName> scratch) {

    /**
     * The rows of one result or write.
     *
     * @param target the table or directory; empty for a query's result
     * @param rows empty for a query that was skipped
     */
    public record Output(Optional<String> target, Optional<RowSet> rows) {}

    static Run nothing(State after) {
        return new Run(after, List.of(), Duration.ZERO, List.of(), List.of());
    }

    /** The first statement that was skipped though it matters. */
    public Optional<Skipped> failure() {
        return skipped.stream().filter(statement -> !statement.harmless()).findFirst();
    }

    Run then(Run next) {
        return new Run(
                next.after,
                joined(outputs, next.outputs),
                time.plus(next.time),
                joined(skipped, next.skipped),
                joined(scratch, next.scratch));
    }

    private static <T> List<T> joined(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
