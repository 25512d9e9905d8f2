package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.properties.ColumnRoles;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The metastore prunes by comparisons of text keys with constants, and to it the default partition's name is greater than any day.
 * Any other test of a key makes Hive prune by itself, and then that partition is NULL. A fusion puts both kinds into one filter.
 */
final class DefaultPartitionInRange implements Hazard {
    private static final Set<Operator> LOGIC = Set.of(Operator.AND, Operator.OR);

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.fusesBlocks()) {
            return Optional.empty();
        }
        Lineage lineage = new Lineage(change.bindings());
        List<Expression> tests = Blocks.in(change.relations())
                .flatMap(block -> Conditions.ofWhere(block.syntax()).stream())
                .flatMap(DefaultPartitionInRange::testsIn)
                .filter(test -> lineage.ingredients(test).stream().anyMatch(ColumnRoles::choosesPartitions))
                .filter(test -> change.bindings().referencesIn(test).count() == 1)
                .toList();
        boolean isAtRisk = tests.stream().anyMatch(test -> suitsMetastore(test, change) && isOpenRange(test))
                && !tests.stream().allMatch(test -> suitsMetastore(test, change));
        return isAtRisk
                ? Optional.of(
                        "beside another kind of test of a partition key, Hive prunes a range without the default partition")
                : Optional.empty();
    }

    private static Stream<Expression> testsIn(Expression condition) {
        return condition.withoutParentheses() instanceof Expression.Operation operation
                        && LOGIC.contains(operation.operator())
                ? operation.operands().stream().flatMap(DefaultPartitionInRange::testsIn)
                : Stream.of(condition.withoutParentheses());
    }

    private static boolean isOpenRange(Expression test) {
        return !Conditions.is(test, Operator.EQUAL) && !Conditions.is(test, Operator.BETWEEN);
    }

    private static boolean suitsMetastore(Expression test, PlanChange change) {
        return test instanceof Expression.Operation comparison
                && comparison.operator().compares()
                && comparison.operator() != Operator.IN
                && comparison.operands().stream()
                        .anyMatch(operand -> change.bindings().column(operand).isPresent())
                && comparison.operands().stream()
                        .map(operand -> change.before().types().of(operand).family())
                        .allMatch(family -> family != Family.INTEGER);
    }
}
