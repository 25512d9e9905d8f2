package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive's old planner lets a NULL pass NOT IN with a subquery, and the cost-based planner does not. Several forms of
 * distinct aggregate switch the cost-based planner off, so a rewrite of one can switch it on again.
 */
final class NotInWithoutPlanner implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.before().needsCostBasedPlanner()
                && mayGiveUpOnDistincts(change)
                && change.blocks().stream().anyMatch(block -> Blocks.calls(block, Expression.Call::distinct))
                && change.before().statement().relations().stream()
                        .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                        .anyMatch(NotInWithoutPlanner::negatesInSubquery);
        return isAtRisk
                ? Optional.of(
                        "a distinct aggregate can switch Hive's cost-based planner off, and without it NULL passes"
                                + " NOT IN with a subquery")
                : Optional.empty();
    }

    private static boolean mayGiveUpOnDistincts(PlanChange change) {
        return change.mayRunOn(Target.HIVE2)
                || change.mayRunOn(Target.HIVE3)
                || !change.settings().isSurelyOn(HiveSetting.MAP_AGGREGATION);
    }

    private static boolean negatesInSubquery(Expression expression) {
        return Conditions.negated(expression)
                .filter(Expression.Quantified.class::isInstance)
                .isPresent();
    }
}
