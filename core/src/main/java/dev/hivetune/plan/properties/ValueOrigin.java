package dev.hivetune.plan.properties;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which value an expression has in each row of a block's input, wherever it is not NULL. It sees through conditionals,
 * subqueries and unions. Two expressions whose sources {@link #merge} never have two different values in one row.
 */
public sealed interface ValueOrigin {
    /** NULL in every row. */
    record Absent() implements ValueOrigin {}

    /** {@code kind} is its declared type, or else its name: two that differ may be converted where they meet. */
    record Value(CanonicalExpression expression, String kind) implements ValueOrigin {}

    /** A column of the subquery that is this part of the FROM clause. One CTE may be two such parts. */
    record InPart(int part, ValueOrigin source) implements ValueOrigin {}

    /** One for each operand of a union. */
    record ByOperand(List<ValueOrigin> sources) implements ValueOrigin {}

    /** {@code conditional} tells that a condition may make it NULL where its source is not. */
    record Traced(ValueOrigin source, boolean conditional) {}

    static Traced of(Expression expression, Relation.Block block, BoundStatement statement) {
        return new ValueTracer(statement).trace(expression, block);
    }

    /** If not, it is NULL in every row, and nothing shows its type. */
    default boolean hasValue() {
        return kinds().findAny().isPresent();
    }

    /** The source of whichever of two expressions is not NULL, if they agree and need no conversion. */
    default Optional<ValueOrigin> merge(ValueOrigin other) {
        return overlay(this, other).filter(merged -> merged.kinds().distinct().count() == 1);
    }

    private static Optional<ValueOrigin> overlay(ValueOrigin one, ValueOrigin other) {
        if (one instanceof Absent || other instanceof Absent) {
            return Optional.of(one instanceof Absent ? other : one);
        }
        if (one instanceof InPart left && other instanceof InPart right && left.part == right.part) {
            return overlay(left.source, right.source).map(source -> new InPart(left.part, source));
        }
        if (one instanceof ByOperand left && other instanceof ByOperand right) {
            List<ValueOrigin> merged = IntStream.range(0, left.sources.size())
                    .mapToObj(i -> overlay(left.sources.get(i), right.sources.get(i)))
                    .flatMap(Optional::stream)
                    .toList();
            return merged.size() == left.sources.size() ? Optional.of(new ByOperand(merged)) : Optional.empty();
        }
        return one instanceof Value left && other instanceof Value right && left.expression.equals(right.expression)
                ? Optional.of(one)
                : Optional.empty();
    }

    private Stream<String> kinds() {
        if (this instanceof Value value) {
            return Stream.of(value.kind);
        } else if (this instanceof InPart part) {
            return part.source.kinds();
        }
        return this instanceof ByOperand union ? union.sources.stream().flatMap(ValueOrigin::kinds) : Stream.empty();
    }
}
