package dev.hivetune.plan.shape;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.regex.Pattern;

/** Tells the conditions that choose partitions, also where no DDL shows the keys. */
public final class PartitionTests {
    private static final Pattern DATE = Pattern.compile("\\d{4}[-\\d]*%?");

    private PartitionTests() {}

    /** Whether the DDL says so, or says nothing. */
    public static boolean mayBeKey(Column column) {
        return column.isPartitionKey() || isUndeclared(column);
    }

    public static boolean isUndeclared(Column column) {
        return column.origin() instanceof Origin.Unknown
                || (column.origin() instanceof Origin.Stored stored
                        && stored.type().isEmpty());
    }

    /** Of a column that a condition reads. Without DDL, a comparison with a date or a variable is taken to. */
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
