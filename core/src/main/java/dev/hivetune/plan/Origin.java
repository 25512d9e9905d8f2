package dev.hivetune.plan;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;

/** Where a column's values come from. */
public sealed interface Origin {
    record Stored(TableName table, Optional<String> type, boolean partitionKey, boolean notNull) implements Origin {}

    record Computed(Expression expression) implements Origin {}

    /** Handed on unchanged from one column, or from one in each operand of a set operation. */
    record Passed(List<Column> from) implements Origin {}

    /** From a table function or a script, or from one of several tables that have no DDL. */
    record Unknown() implements Origin {}
}
