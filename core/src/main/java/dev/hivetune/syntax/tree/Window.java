package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What follows OVER, or a definition in the WINDOW clause. {@code base} names another such definition. */
public record Window(
        Span span, Optional<Name> base, List<Expression> partitionBy, List<SortKey> orderBy, Optional<Frame> frame) {
    /** ROWS, or else RANGE. A frame written with one bound ends at the current row. */
    public record Frame(boolean rows, Bound start, Bound end) {}

    /** With no {@code distance}, PRECEDING and FOLLOWING are unbounded. */
    public record Bound(Direction direction, Optional<Expression> distance) {}

    public enum Direction {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    public List<Expression> expressions() {
        return Stream.concat(partitionBy.stream(), orderBy.stream().map(SortKey::expression))
                .toList();
    }
}
