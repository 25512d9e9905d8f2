package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * An aggregate without GROUP BY has one row. If it is under a DISTINCT of which no column is read, Hive may prune it to a
 * row for each row of its input, and without the DISTINCT to one row or none.
 */
final class DistinctOverUnreadTotal implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = deduplicationsIn(change.after()) < deduplicationsIn(change.replaced())
                && Blocks.in(change.after().statement().relations())
                        .anyMatch(block -> isUnreadTotal(block, change.after()));
        return isAtRisk
                ? Optional.of(
                        "it has aggregates of all rows that go unread, and Hive's plans then differ on how many rows those give")
                : Optional.empty();
    }

    private static long deduplicationsIn(PlanProperties plan) {
        return plan.statement().relations().stream()
                .filter(UniqueKeys::removesDuplicates)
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
