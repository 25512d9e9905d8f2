package dev.hivetune.plan.shape;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.regex.Pattern;

/** Tells the conditions that choose partitions, also where no DDL shows the keys. */
public final class PartitionFilters {
    private static final Pattern DATE = Pattern.compile("\\d{4}[-\\d]*%?");

    private PartitionFilters() {}

    /** Whether the column is a partition key, or has no DDL. */
    public static boolean mayBeKey(Column column) {
        return column.isPartitionKey() || isUndeclared(column);
    }

    public static boolean isUndeclared(Column column) {
        return column.origin() instanceof Origin.Unknown
                || (column.origin() instanceof Origin.Stored stored
                        && stored.type().isEmpty());
    }

    /** Whether a condition on this column prunes partitions. Without DDL, a comparison with a date or a variable counts. */
    public static boolean mayPickPartitions(Column column, Expression condition) {
        return column.isPartitionKey()
                || (isUndeclared(column)
                        && condition
                                .descendants()
                                .anyMatch(part -> part instanceof Expression.Literal literal
                                        && literal.kind() == Expression.Literal.Kind.STRING
                                        && (Placeholders.occurIn(literal.value())
                                                || DATE.matcher(literal.value()).matches())));
    }
}
