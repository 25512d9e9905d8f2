package dev.hivetune.target;

import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.plan.reading.Lineage;
import java.util.Optional;
import dev.hivetune.plan.shape.PartitionTests;
import dev.hivetune.plan.Relation;
import java.util.Set;
import dev.hivetune.syntax.Span;
import java.util.stream.Stream;
import static java.util.stream.Collectors.toSet;

/**
 * The key of the default partition is NULL to the tests that the pruner sees, and a text to any other. A window keeps the
 * conditions above it out of the pruner's sight.
 */
public final class DefaultPartitionAboveWindow implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.addsBlock(Blocks::hasWindow)
                        && hiddenTests(change.after().statement()) > hiddenTests(change.replaced().statement())
                ? Optional.of("a test of what may be a partition key would stand above a window, and see the default partition as a text")
                : Optional.empty();
    }

    private static long hiddenTests(BoundStatement statement) {
        return statement.blocks().stream()
                .filter(Blocks::hasWindow)
                .mapToLong(windowed -> testsAbove(windowed, statement))
                .sum();
    }

    private static long testsAbove(Relation.Block windowed, BoundStatement statement) {
        Lineage lineage = new Lineage(statement.bindings());
        Set<Column> unbounded = lineage.ingredients(windowed.columns().known()).stream()
                .filter(PartitionTests::mayBeKey)
                .filter(key -> Conditions.ofEveryWhere(windowed)
                        .noneMatch(filter -> Conditions.isNullRejecting(filter, part -> lineage.root(part).equals(Optional.of(key)))))
                .collect(toSet());
        Set<Span> below = Blocks.in(windowed).map(block -> block.syntax().span()).collect(toSet());
        Stream<Expression> conditions = statement.blocks().stream()
                .filter(block -> !below.contains(block.syntax().span()))
                .flatMap(block -> Conditions.ofAllClauses(block).stream());
        Stream<Expression> guards = Expression.withDescendants(windowed.syntax().resultExpressions()).stream()
                .filter(Conditions::isNotNullTest);
        return Stream.concat(conditions, guards)
                .filter(test -> lineage.ingredients(test).stream()
                        .filter(unbounded::contains)
                        .anyMatch(key -> PartitionTests.mayPickPartitions(key, test)
                                || test.descendants().anyMatch(part -> Conditions.testedForNull(part).isPresent())))
                .count();
    }
}
