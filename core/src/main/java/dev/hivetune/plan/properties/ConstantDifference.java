package dev.hivetune.plan.properties;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Finds that two integers or two dates of one row always differ by the same amount, as {@code id * 60} and {@code id * 60 + 59} do.
 * Both must be computed in one type. They then wrap around together, so wherever the second is not the smaller, the
 * difference is exact.
 */
public final class ConstantDifference {
    private final PlanProperties properties;
    private final Bindings bindings;

    /** A constant, and some multiples of columns. */
    private record LinearSum(Map<Column, Long> factors, long constant) {
        static LinearSum of(Column column) {
            return new LinearSum(Map.of(column, 1L), 0);
        }

        LinearSum plus(LinearSum other) {
            Map<Column, Long> both = new HashMap<>(factors);
            other.factors.forEach((column, factor) -> both.merge(column, factor, Math::addExact));
            return new LinearSum(both, Math.addExact(constant, other.constant));
        }

        LinearSum times(long number) {
            Map<Column, Long> scaled = new HashMap<>();
            factors.forEach((column, factor) -> scaled.put(column, Math.multiplyExact(factor, number)));
            return new LinearSum(scaled, Math.multiplyExact(constant, number));
        }

        List<Column> varying() {
            return factors.keySet().stream()
                    .filter(column -> factors.getOrDefault(column, 0L) != 0)
                    .toList();
        }
    }

    public ConstantDifference(PlanProperties properties) {
        this.properties = properties;
        this.bindings = properties.statement().bindings();
    }

    /** {@code high - low}, of two expressions over the columns of one source. */
    public OptionalLong between(Expression low, Expression high, Relation source) {
        try {
            return sumOf(high)
                    .flatMap(upper -> sumOf(low).map(lower -> upper.plus(lower.times(-1))))
                    .map(difference -> resolved(difference, source))
                    .orElse(OptionalLong.empty());
        } catch (ArithmeticException tooLarge) {
            return OptionalLong.empty();
        }
    }

    /** It goes down one subquery at a time, since two uses of a CTE have the same expressions but not the same row. */
    private OptionalLong resolved(LinearSum difference, Relation source) {
        Set<Optional<String>> types =
                difference.factors().keySet().stream().map(this::typeOf).collect(toSet());
        if (types.size() != 1 || types.contains(Optional.<String>empty())) {
            return OptionalLong.empty();
        } else if (difference.varying().isEmpty()) {
            return OptionalLong.of(difference.constant());
        }
        if (!(source instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block block
                && !Blocks.hasGroupingSets(block))) {
            return OptionalLong.empty();
        }
        LinearSum inner = new LinearSum(Map.of(), difference.constant());
        for (Column column : difference.varying()) {
            Optional<LinearSum> definition = definitionOf(column, nested);
            if (definition.isEmpty()) {
                return OptionalLong.empty();
            }
            inner = inner.plus(definition.get().times(difference.factors().getOrDefault(column, 0L)));
        }
        return inner.factors().keySet().stream().map(this::typeOf).allMatch(types::contains)
                ? resolved(inner, ownerOf(inner.varying(), block))
                : OptionalLong.empty();
    }

    private static Relation ownerOf(List<Column> columns, Relation.Block block) {
        return FromClause.parts(block).stream()
                .filter(part -> FromClause.ownColumns(part).containsAll(columns))
                .findFirst()
                .orElse(block);
    }

    private Optional<LinearSum> definitionOf(Column column, Relation.Nested nested) {
        if (!nested.columns().known().contains(column) || !(column.origin() instanceof Origin.Passed passed)) {
            return Optional.empty();
        }
        Origin origin = passed.from().get(0).origin();
        if (origin instanceof Origin.Computed computed) {
            return sumOf(computed.expression());
        }
        return origin instanceof Origin.Passed star && star.from().size() == 1
                ? Optional.of(LinearSum.of(star.from().get(0)))
                : Optional.empty();
    }

    private Optional<LinearSum> sumOf(Expression written) {
        Expression expression = written.withoutParentheses();
        Optional<Column> column = bindings.column(expression);
        if (column.isPresent()) {
            return column.map(LinearSum::of);
        }
        Optional<LinearSum> sum = Optional.empty();
        if (expression instanceof Expression.Literal literal
                && literal.kind() == Expression.Literal.Kind.NUMBER
                && literal.value().matches("\\d{1,10}")) {
            sum = Optional.of(new LinearSum(Map.of(), Long.parseLong(literal.value())));
        } else if (expression instanceof Expression.Call call && isShiftOfDate(call)) {
            Operator sign = call.name().equals("date_add") ? Operator.ADD : Operator.SUBTRACT;
            sum = sumOf(call.arguments().get(0))
                    .flatMap(day -> sumOf(call.arguments().get(1))
                            .filter(days -> days.factors().isEmpty())
                            .flatMap(days -> applied(sign, day, days)));
        } else if (Conditions.is(expression, Operator.NEGATIVE)) {
            sum = sumOf(expression.children().get(0)).map(value -> value.times(-1));
        } else if (expression instanceof Expression.Operation operation
                && operation.operands().size() == 2
                && properties.types().of(operation).is(RoughType.Family.INTEGER)) {
            sum = sumOf(operation.operands().get(0))
                    .flatMap(left -> sumOf(operation.operands().get(1))
                            .flatMap(right -> applied(operation.operator(), left, right)));
        }
        // A constant is an INT, whatever it meets later.
        return sum.filter(value -> !value.factors().isEmpty() || value.constant() == (int) value.constant());
    }

    private boolean isShiftOfDate(Expression.Call call) {
        return Set.of("date_add", "date_sub").contains(call.name())
                && properties.statement().functions().kindOf(call) == Functions.Kind.SCALAR
                && call.arguments().size() == 2
                && properties.types().of(call.arguments().get(0)).is(RoughType.Family.DATE);
    }

    private static Optional<LinearSum> applied(Operator operator, LinearSum left, LinearSum right) {
        return switch (operator) {
            case ADD -> Optional.of(left.plus(right));
            case SUBTRACT -> Optional.of(left.plus(right.times(-1)));
            case MULTIPLY ->
                left.factors().isEmpty()
                        ? Optional.of(right.times(left.constant()))
                        : Optional.of(right)
                                .filter(number -> number.factors().isEmpty())
                                .map(number -> left.times(number.constant()));
            default -> Optional.empty();
        };
    }

    private Optional<String> typeOf(Column column) {
        RoughType type = properties.types().of(column);
        return type.spelling().filter(Set.of("int", "bigint", "date")::contains);
    }
}
