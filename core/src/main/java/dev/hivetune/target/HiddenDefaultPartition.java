package dev.hivetune.target;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.PartitionFilters;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The key of the default partition is NULL to the tests that the pruner sees. Anywhere else it is a text, on Hive and in Spark's reader of Hive tables. A fusion takes tests out
 * of its sight: those of WHERE clauses, and the IS NOT NULL that an engine adds to what a join compares.
 */
public final class HiddenDefaultPartition implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.fusesBlocks()
                        && hiddenTests(change.after().statement())
                                > hiddenTests(change.replaced().statement())
                ? Optional.of(
                        "it would move a test for NULL of what may be a partition key, which the default partition passes only in WHERE")
                : Optional.empty();
    }

    private static long hiddenTests(BoundStatement statement) {
        return statement.blocks().stream()
                .mapToLong(block -> hiddenTests(block, statement))
                .sum();
    }

    /** Without DDL, only a test of single rows counts. The others are of grouping keys, which are seldom partition keys. */
    private static long hiddenTests(Relation.Block block, BoundStatement statement) {
        Lineage lineage = new Lineage(statement.bindings());
        List<Expression> results = block.syntax().resultExpressions();
        List<Expression> ofRows = Blocks.aggregates(block, statement.functions())
                ? block.resultCalls().stream()
                        .filter(statement.functions()::isGroupAggregate)
                        .flatMap(call -> call.arguments().stream())
                        .toList()
                : results;
        return tested(results)
                        .filter(value -> lineage.ingredients(value).stream().anyMatch(Column::isPartitionKey))
                        .count()
                + tested(ofRows)
                        .filter(value -> lineage.ingredients(value).stream().anyMatch(PartitionFilters::isUndeclared))
                        .count();
    }

    private static Stream<Expression> tested(List<Expression> expressions) {
        return Expression.withDescendants(expressions).stream()
                .flatMap(part ->
                        part instanceof Expression.Call call && call.name().equals("isnotnull")
                                ? call.arguments().stream()
                                : Conditions.testedForNull(part).stream());
    }
}
