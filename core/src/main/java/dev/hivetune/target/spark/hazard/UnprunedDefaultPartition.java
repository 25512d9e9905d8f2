package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.PartitionFilters;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spark prunes the default partition as NULL, but its reader of Hive tables gives the key as a text, or fails to cast that. So a
 * test of a partition key is sound only where a filter keeps that partition out, and a fusion may lose that filter.
 */
final class UnprunedDefaultPartition implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.fusesBlocks() && unguardedTests(change.after()) > unguardedTests(change.replaced())
                ? Optional.of(
                        "a test of what may be a partition key would see the default partition, which it pruned before")
                : Optional.empty();
    }

    private static long unguardedTests(PlanProperties plan) {
        Lineage lineage = new Lineage(plan.statement().bindings());
        return plan.statement().blocks().stream()
                .mapToLong(block -> block.expressions().stream()
                        .flatMap(UnprunedDefaultPartition::testsIn)
                        .filter(test -> !failsForDefault(test, plan))
                        .flatMap(test -> test.descendants()
                                .flatMap(part -> lineage.root(part).stream())
                                .filter(column -> PartitionFilters.mayPickPartitions(column, test)))
                        .filter(key -> Conditions.ofEveryWhere(block)
                                .noneMatch(filter -> Conditions.isNullRejecting(
                                        filter, part -> lineage.root(part).equals(Optional.of(key)))))
                        .count())
                .sum();
    }

    /** The outermost operations other than AND and OR. */
    private static Stream<Expression> testsIn(Expression expression) {
        return expression instanceof Expression.Operation operation
                        && operation.operator() != Operator.AND
                        && operation.operator() != Operator.OR
                ? Stream.of(expression)
                : expression.children().stream().flatMap(UnprunedDefaultPartition::testsIn);
    }

    private static boolean failsForDefault(Expression test, PlanProperties plan) {
        return Conditions.operands(test, Operator.EQUAL)
                .or(() -> Conditions.operands(test, Operator.IN))
                .filter(operands -> Set.of(Family.TEXT, Family.UNKNOWN)
                                .contains(plan.types().of(operands.get(0)).family())
                        && operands.stream().skip(1).allMatch(value -> value instanceof Expression.Literal))
                .isPresent();
    }
}
