package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** A division or a cast may fail in a grouping set whose rows are then discarded. Dropping the set would hide that. */
final class DiscardedError implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = setsIn(change.after()) < setsIn(change.replaced())
                && change.cubes().anyMatch(DiscardedError::dividesOrCastsAnAggregate);
        return isAtRisk ? Optional.of("a division or a cast may fail in the sets that would go") : Optional.empty();
    }

    private static double setsIn(PlanProperties plan) {
        return Blocks.in(plan.statement().relations())
                .filter(Blocks::hasGroupingSets)
                .mapToDouble(block ->
                        (double) GroupingSets.of(block, plan.statement()).count())
                .sum();
    }

    private static boolean dividesOrCastsAnAggregate(Aggregation cube) {
        return Expression.withDescendants(cube.select().resultExpressions()).stream()
                .filter(part -> part instanceof Expression.Cast || Conditions.is(part, Operator.DIVIDE))
                .flatMap(Expression::descendants)
                .anyMatch(cube.statement().functions()::isGroupAggregate);
    }
}
