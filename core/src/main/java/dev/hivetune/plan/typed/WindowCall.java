package dev.hivetune.plan.typed;

import dev.hivetune.hive.Term;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** An aggregation over each row's window. Ranking functions, LEAD and LAG have no frame. */
public record WindowCall(
        AggregateOperation function, List<Term> partitionBy, List<OrderKey> orderBy, Optional<Frame> frame) {
    /**
     * ROWS, or else RANGE. A bound is a distance from the current row, negative if before it, and empty if unbounded. A
     * RANGE with a distance has one key: a number, or a date (in days), or a timestamp (in seconds).
     */
    public record Frame(boolean rows, OptionalLong start, OptionalLong end) {
        public boolean measuresValues() {
            return !rows && (start.orElse(0) != 0 || end.orElse(0) != 0);
        }
    }

    WindowCall with(Frame other) {
        return new WindowCall(function, partitionBy, orderBy, Optional.of(other));
    }

    public Stream<Term> terms() {
        return Stream.of(
                        function.arguments().stream(),
                        partitionBy.stream(),
                        orderBy.stream().map(OrderKey::term))
                .flatMap(terms -> terms);
    }
}
