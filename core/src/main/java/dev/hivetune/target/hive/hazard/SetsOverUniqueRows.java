package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive removes a grouping without aggregates if its input is unique already, and overlooks that it has several sets.
 */
final class SetsOverUniqueRows implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.addsGrouping() && change.cubes().anyMatch(SetsOverUniqueRows::hasNoReadAggregate)
                ? Optional.of("its aggregates may go unread, and Hive then drops the grouping sets over grouped rows")
                : Optional.empty();
    }

    private static boolean hasNoReadAggregate(Aggregation cube) {
        return Expression.withDescendants(cube.properties().required().resultExpressionsOf(cube.block())).stream()
                .noneMatch(cube.statement().functions()::isGroupAggregate);
    }
}
