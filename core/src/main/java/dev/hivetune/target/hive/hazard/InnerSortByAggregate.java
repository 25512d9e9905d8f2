package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 4 may fail on a subquery that is sorted by an aggregate of grouped rows.
 */
final class InnerSortByAggregate implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayRunOn(Target.HIVE4)
                        && change.addsGrouping()
                        && change.blocks().stream()
                                .anyMatch(block ->
                                        isSortedSubquery(block, change.before().statement()))
                ? Optional.of(
                        "it is a subquery that is sorted by an aggregate, which Hive 4 may not compile over grouped rows")
                : Optional.empty();
    }

    private static boolean isSortedSubquery(Relation.Block block, BoundStatement statement) {
        return block.arrangement().keys().stream()
                        .flatMap(Expression::descendants)
                        .anyMatch(statement.functions()::isGroupAggregate)
                && statement.results().stream().noneMatch(result -> result == block);
    }
}
