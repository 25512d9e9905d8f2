package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;

/**
 * From a comparison of two tables' columns in WHERE, the cost-based planner concludes that neither is NULL, which prunes the default
 * partition. A lateral view switches that planner off, and the partition's key is then a text that equals itself.
 */
final class DefaultPartitionAboveLateralView implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        BoundStatement statement = change.before().statement();
        boolean isAtRisk = change.addsLateralView()
                && statement.blocks().stream().anyMatch(block -> comparesKeyInWhere(block, statement));
        return isAtRisk
                ? Optional.of(
                        "WHERE compares a partition key with another column, and beside a lateral view the default partition could pass that")
                : Optional.empty();
    }

    private static boolean comparesKeyInWhere(Relation.Block block, BoundStatement statement) {
        return Conditions.ofWhere(block.syntax()).stream()
                .filter(test -> test instanceof Expression.Operation comparison
                        && comparison.operator().compares()
                        && comparison.operands().stream().allMatch(statement.bindings()::readsColumn))
                .anyMatch(test -> readsUnboundedKey(test, block, statement));
    }

    /** A filter on either column by itself, such as {@code day = '…'}, already keeps the default partition out. */
    private static boolean readsUnboundedKey(Expression comparison, Relation.Block block, BoundStatement statement) {
        Lineage lineage = new Lineage(statement.bindings());
        Set<Column> compared = lineage.ingredients(comparison);
        return compared.stream().anyMatch(Column::isPartitionKey)
                && Conditions.ofEveryWhere(block)
                        .filter(filter ->
                                statement.bindings().referencesIn(filter).count() == 1)
                        .noneMatch(filter -> Conditions.isNullRejecting(
                                filter,
                                part -> lineage.root(part)
                                        .filter(compared::contains)
                                        .isPresent()));
    }
}
