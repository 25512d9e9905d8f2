package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * An aggregate without GROUP BY has one row, also for no input. If nothing reads its columns, Hive 2 and 3 prune them all,
 * and what is left yields that row in some plans, and none or several in others.
 */
final class UnusedGlobalAggregate implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return (change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3))
                        && change.blocks().stream().anyMatch(block -> isUnused(block, change))
                ? Optional.of("its aggregates may go unread, and Hive 2 and 3 then do not always give their one row")
                : Optional.empty();
    }

    private static boolean isUnused(Relation.Block block, PlanChange change) {
        return block.syntax().groupBy().isEmpty()
                && !change.aggregatesOf(block).isEmpty()
                && change.before().required().resultExpressionsOf(block).stream()
                        .flatMap(Expression::descendants)
                        .noneMatch(change.before().statement().functions()::isGroupAggregate);
    }
}
