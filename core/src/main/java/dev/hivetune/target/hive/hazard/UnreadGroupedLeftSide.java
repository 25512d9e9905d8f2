package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 4 drops a side of an outer join that is grouped by the join's keys and supplies no column. It does so for the left side of
 * a LEFT JOIN too, and then yields all rows of the right side and no padded ones.
 */
final class UnreadGroupedLeftSide implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayRunOn(Target.HIVE4) && (hasOne(change.replaced()) || hasOne(change.after()))
                ? Optional.of(
                        "Hive 4 drops the left side of a LEFT JOIN if that is grouped and none of its columns is selected")
                : Optional.empty();
    }

    private static boolean hasOne(PlanProperties plan) {
        return plan.statement().blocks().stream()
                .anyMatch(block -> FromClause.joins(block).stream()
                        .anyMatch(join -> join.syntax().kind() == FromItem.Join.Kind.LEFT
                                && isGrouped(join.left())
                                && !UnreadFilteredSide.isRead(block, join.left(), plan)));
    }

    /** The planner sees through a subquery that only passes the groups on. */
    private static boolean isGrouped(Relation side) {
        return side instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block block
                && (!Blocks.distinctBy(block).isEmpty()
                        || block.from().filter(UnreadGroupedLeftSide::isGrouped).isPresent());
    }
}
