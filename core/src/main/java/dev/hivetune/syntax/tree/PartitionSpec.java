package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;

/** {@code PARTITION (day = '1', hour)}. */
public record PartitionSpec(Span span, List<Entry> entries) {
    /** A column without a value is dynamic. Only DROP PARTITION has comparisons other than EQUAL. */
    public record Entry(Name column, Operator comparison, Optional<Expression> value) {}
}
