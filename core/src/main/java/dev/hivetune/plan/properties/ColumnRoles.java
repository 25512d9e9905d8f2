package dev.hivetune.plan.properties;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import java.util.Set;
import java.util.regex.Pattern;

/** What a column seems to hold, by its type or its name. That may guide advice and estimates, but never an answer. */
public record ColumnRoles(PlanProperties properties) {
    private static final Pattern MOMENT = Pattern.compile("(.*_)?(ts|at)|.*(time|stamp)");
    private static final Set<String> DAYS = Set.of("pt", "dt", "ds", "day");

    /** Such a column has another value in nearly every row. */
    public boolean isMoment(Column column) {
        return MOMENT.matcher(column.name()).matches()
                || properties.types().of(column).is(RoughType.Family.TIMESTAMP);
    }

    /** A partition column, or without DDL one with a usual name for the day of a partition. */
    public static boolean choosesPartitions(Column column) {
        return column.origin() instanceof Origin.Stored stored
                && (stored.partitionKey() || (stored.type().isEmpty() && DAYS.contains(column.name())));
    }
}
