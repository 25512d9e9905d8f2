package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/**
 * An aggregate without GROUP BY has one row, also for no input. If nothing reads its columns, Hive 2 and 3 prune them all,
 * and what is left yields that row in some plans, and none or several in others. On every version, a DISTINCT above it
 * decides how many there are.
 */
final class UnusedGlobalAggregate implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if ((change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3)) && touchesUnreadTotal(change)) {
            return Optional.of("its aggregates may go unread, and Hive 2 and 3 then do not always give their one row");
        }
        boolean losesDistinct = change.removes(UniqueKeys::removesDuplicates)
                && change.after().statement().blocks().stream().anyMatch(block -> isUnreadTotal(block, change.after()));
        return losesDistinct
                ? Optional.of(
                        "it has aggregates of all rows that go unread, and Hive's plans then differ on how many rows those give")
                : Optional.empty();
    }

    private static boolean touchesUnreadTotal(PlanChange change) {
        PlanProperties plan = change.before();
        return change.blocks().stream().anyMatch(block -> isUnreadTotal(block, plan))
                || plan.statement().blocks().stream().anyMatch(block -> hasUnreadSubquery(block, plan));
    }

    /** A subquery in the select list is usually such an aggregate. */
    private static boolean hasUnreadSubquery(Relation.Block block, PlanProperties plan) {
        return subqueriesIn(block.syntax().resultExpressions())
                > subqueriesIn(plan.required().resultExpressionsOf(block));
    }

    private static long subqueriesIn(List<Expression> expressions) {
        return Expression.withDescendants(expressions).stream()
                .filter(Expression.Subquery.class::isInstance)
                .count();
    }

    private static boolean isUnreadTotal(Relation.Block block, PlanProperties plan) {
        Functions functions = plan.statement().functions();
        return block.syntax().groupBy().isEmpty()
                && Blocks.aggregates(block, functions)
                && Expression.withDescendants(plan.required().resultExpressionsOf(block)).stream()
                        .noneMatch(functions::isGroupAggregate);
    }
}
