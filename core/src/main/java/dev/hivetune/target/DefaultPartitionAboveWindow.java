package dev.hivetune.target;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.UnboundedKeys;
import dev.hivetune.syntax.tree.Expression;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The key of the default partition is NULL to the tests that the pruner sees, and a text to any other. A window keeps the
 * conditions above it out of the pruner's sight.
 */
public final class DefaultPartitionAboveWindow implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return NewWindows.of(change)
                        .anyMatch(windowed -> hidesTest(windowed, change.after().statement()))
                ? Optional.of(
                        "a test of what may be a partition key would stand above a window, and see the default partition as a text")
                : Optional.empty();
    }

    private static boolean hidesTest(Relation.Block windowed, BoundStatement statement) {
        Stream<Expression> guards = Expression.withDescendants(windowed.syntax().resultExpressions()).stream()
                .filter(Conditions::isNotNullTest);
        return new UnboundedKeys(statement, windowed)
                .testsAmong(Stream.concat(Conditions.outside(windowed, statement.blocks()), guards))
                .findAny()
                .isPresent();
    }
}
