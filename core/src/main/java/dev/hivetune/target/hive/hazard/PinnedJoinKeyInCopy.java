package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PinnedValues;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/**
 * Hive 2 can put a constant in place of a join's key that a filter pins, and then refuse the join as a Cartesian product. It may do
 * so when the join fills a table of its own, though not where it stood before.
 */
final class PinnedJoinKeyInCopy implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE2)
                && !change.copiedColumns().isEmpty()
                && change.before().statement().blocks().stream().anyMatch(block -> joinsOnPinnedKeys(block, change));
        return isAtRisk
                ? Optional.of("Hive 2 can refuse a join as a Cartesian product if a filter pins its key to one value")
                : Optional.empty();
    }

    private static boolean joinsOnPinnedKeys(Relation.Block block, PlanChange change) {
        PinnedValues pinned = new PinnedValues(change.before().statement());
        List<Expression> keys = Conditions.ofWhereAndOn(block).stream()
                .flatMap(condition -> Conditions.operands(condition, Operator.EQUAL).stream())
                .filter(sides -> sides.stream().allMatch(change.bindings()::readsColumn))
                .flatMap(List::stream)
                .toList();
        return !FromClause.joins(block).isEmpty() && keys.stream().anyMatch(key -> pinned.hasOneValue(key, block));
    }
}
