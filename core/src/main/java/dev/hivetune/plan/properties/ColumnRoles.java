package dev.hivetune.plan.properties;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a column seems to hold, by its type or its name. That may guide advice and estimates, but never an answer. */
public record ColumnRoles(PlanProperties properties) {
    private static final Pattern MOMENT = Pattern.compile("(.*_)?(ts|at)|.*(time|stamp)");
    private static final Pattern KEY = Pattern.compile("(?:.*_)?([a-z]{3,})_(?:id|sk|key)");
    private static final Set<String> DAYS = Set.of("pt", "dt", "ds", "day");

    /** Whether it holds a point in time, and so a different value in nearly every row. */
    public boolean isMoment(Column column) {
        return MOMENT.matcher(column.name()).matches()
                || properties.types().of(column).is(RoughType.Family.TIMESTAMP);
    }

    /** A declared key, or a first column that is named as keys are: {@code id}, or {@code day_id} in {@code dim_day}. */
    public static boolean isKeyOf(Relation.Scan scan, Column column) {
        Matcher named = KEY.matcher(column.name());
        return scan.table().keys().unique().contains(List.of(column.name()))
                || (scan.table().columns().stream()
                                .limit(1)
                                .anyMatch(first -> first.name().equals(column.name()))
                        && (column.name().equals("id")
                                || (named.matches() && scan.name().name().contains(named.group(1)))));
    }

    /** A partition column, or without DDL one with a usual name for the day of a partition. */
    public static boolean choosesPartitions(Column column) {
        return column.origin() instanceof Origin.Stored stored
                && (stored.partitionKey() || (stored.type().isEmpty() && DAYS.contains(column.name())));
    }
}
