package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.GroupedSides;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Spark computes a side's column only if something reads it, and often only for rows that have a partner. A grouping before
 * the join computes it for every row.
 */
final class FallibleValueBeforeJoin implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = GroupedSides.in(change.after()).count()
                        > GroupedSides.in(change.replaced()).count()
                && fallibleSides(change.after(), hasUnreadResult(change))
                        > fallibleSides(change.replaced(), hasUnreadResult(change));
        return isAtRisk ? Optional.of("a value that may fail would be computed for other rows") : Optional.empty();
    }

    private static boolean hasUnreadResult(PlanChange change) {
        return change.blocks().stream()
                .anyMatch(block -> change.before().required().of(block).size()
                        < block.columns().known().size());
    }

    private static long fallibleSides(PlanProperties plan, boolean mayReadMore) {
        return GroupedSides.in(plan)
                .filter(block -> Expression.withDescendants(block.syntax().resultExpressions()).stream()
                        .filter(part -> !plan.statement().functions().isGroupAggregate(part)
                                && !(part instanceof Expression.Star))
                        .anyMatch(part ->
                                new Fallibility(plan).mayFail(part) || (mayReadMore && isCastPartitionKey(part, plan))))
                .count();
    }

    /** Reading one casts its partition's name, and that of the default partition is no number or date. */
    private static boolean isCastPartitionKey(Expression value, PlanProperties plan) {
        return new Lineage(plan.statement().bindings())
                .ingredients(value).stream()
                        .anyMatch(column -> column.isPartitionKey()
                                && !plan.types().of(column).is(RoughType.Family.TEXT));
    }
}
