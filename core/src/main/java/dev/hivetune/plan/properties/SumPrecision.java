package dev.hivetune.plan.properties;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether anything can show the precision of a block's sums, should they be of decimals. A sum of sums has the same value
 * and scale, and ten digits more. A table's column takes it by its value. A client and a new table see the type, and
 * arithmetic, or a common type with another decimal, may give up digits after the point to make room.
 */
public final class SumPrecision {
    /** Each gives an argument's value, or one of its scale. */
    private static final Set<String> SCALE_PRESERVING = Set.of("coalesce", "max", "min", "nvl", "round", "sum");

    private static final Set<Operator> COMPARISONS = Set.of(
            Operator.IS_NULL,
            Operator.EQUAL,
            Operator.NOT_EQUAL,
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL);

    private final BoundStatement statement;
    private final Set<Expression> sums = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Map<Column, Boolean> widened = new HashMap<>();
    private final Map<Column, Set<String>> scales = new HashMap<>();

    private SumPrecision(BoundStatement statement, Relation.Block block) {
        this.statement = statement;
        SumTypes types = new SumTypes(statement);
        block.resultCalls().stream()
                .filter(call -> call.name().equals("sum")
                        && !call.distinct()
                        && call.over().isEmpty())
                .filter(call -> !call.arguments().stream().allMatch(types::keepsTypeOverPartialSums))
                .forEach(sums::add);
    }

    /** Whether a block has sums of unknown type, and they may all become wider. */
    public static boolean isUnseen(BoundStatement statement, Relation.Block block) {
        if (!statement.settings().target().onEveryVersion(Dialect::storesWiderSumsAlike)
                || !statement.fillsTablesByPosition()) {
            return false;
        }
        SumPrecision precision = new SumPrecision(statement, block);
        return !precision.sums.isEmpty() && statement.relations().stream().allMatch(precision::hidesPrecision);
    }

    private boolean hidesPrecision(Relation relation) {
        if (relation instanceof Relation.SetOperation union && !isUnitedAlike(union)) {
            return false;
        }
        return Expression.withDescendants(relation.expressions()).stream().allMatch(this::hidesPrecision);
    }

    /** Beside a star without DDL, a union's columns cannot be paired, so a sum may be united with any type. */
    private boolean isUnitedAlike(Relation.SetOperation union) {
        Set<Column> traced = union.columns().known().stream()
                .flatMap(column -> column.origin() instanceof Origin.Passed passed
                                && passed.from().size() == union.operands().size()
                                && keepScale(passed.from().stream().map(this::scaleOf))
                        ? passed.from().stream()
                        : Stream.empty())
                .collect(toSet());
        return union.operands().stream()
                .flatMap(operand -> operand.columns().known().stream())
                .filter(this::isWidened)
                .allMatch(traced::contains);
    }

    private boolean hidesPrecision(Expression expression) {
        if (expression instanceof Expression.Subquery subquery) {
            return statement.bindings().subquery(subquery).stream()
                            .flatMap(query -> query.columns().known().stream())
                            .noneMatch(this::isWidened)
                    && expression.children().stream().noneMatch(this::isWidened);
        }
        if (expression instanceof Expression.Call call
                && !call.name().equals("count")
                && call.arguments().stream().anyMatch(Expression.Star.class::isInstance)) {
            return false;
        }
        long wide = expression.children().stream().filter(this::isWidened).count();
        if (wide == 0 || expression instanceof Expression.Cast || expression.withoutParentheses() != expression) {
            return true;
        }
        List<Expression> operands =
                expression instanceof Expression.Operation test && COMPARISONS.contains(test.operator())
                        ? test.operands()
                        : passedArguments(expression);
        return operands.stream().filter(this::isWidened).count() == wide
                && keepScale(operands.stream().map(this::scaleOf));
    }

    private static List<Expression> passedArguments(Expression expression) {
        return expression instanceof Expression.Call call && SCALE_PRESERVING.contains(call.name())
                ? call.arguments()
                : Branches.of(expression);
    }

    private boolean isWidened(Expression written) {
        Expression expression = written.withoutParentheses();
        return sums.contains(expression)
                || statement
                        .bindings()
                        .column(expression)
                        .map(this::isWidened)
                        .orElseGet(() -> passedArguments(expression).stream().anyMatch(this::isWidened));
    }

    private boolean isWidened(Column column) {
        Boolean known = widened.get(column);
        if (known == null) {
            known = column.origin() instanceof Origin.Computed computed
                    ? isWidened(computed.expression())
                    : column.origin() instanceof Origin.Passed passed
                            && passed.from().stream().anyMatch(this::isWidened);
            widened.put(column, known);
        }
        return known;
    }

    /** Whether the common type of some values has the scale of each that has any digits after the point. */
    private static boolean keepScale(Stream<Set<String>> values) {
        List<Set<String>> fractional = values.filter(scale -> !scale.isEmpty()).toList();
        return fractional.size() == 1
                || fractional.stream().flatMap(Set::stream).distinct().count() == 1;
    }

    /** Names for the stored columns and the expressions that decide a value's scale. NULL and a whole number have none. */
    private Set<String> scaleOf(Expression written) {
        Expression expression = written.withoutParentheses();
        if (Conditions.isNull(expression)
                || (expression instanceof Expression.Literal literal
                        && literal.kind() == Expression.Literal.Kind.NUMBER
                        && literal.value().matches("\\d{1,9}"))) {
            return Set.of();
        }
        boolean isOwn = passedArguments(expression).isEmpty()
                || (expression instanceof Expression.Call call && call.name().equals("round"));
        return statement
                .bindings()
                .column(expression)
                .map(this::scaleOf)
                .orElseGet(() -> isOwn
                        ? Set.of("at " + expression.span())
                        : passedArguments(expression).stream()
                                .flatMap(value -> scaleOf(value).stream())
                                .collect(toSet()));
    }

    private Set<String> scaleOf(Column column) {
        Set<String> known = scales.get(column);
        if (known == null) {
            if (column.origin() instanceof Origin.Computed computed) {
                known = scaleOf(computed.expression());
            } else if (column.origin() instanceof Origin.Passed passed) {
                known = passed.from().stream()
                        .flatMap(source -> scaleOf(source).stream())
                        .collect(toSet());
            } else {
                known = Set.of(
                        column.origin() instanceof Origin.Stored stored
                                ? stored.table() + "." + column.name()
                                : "unknown " + scales.size());
            }
            scales.put(column, known);
        }
        return known;
    }
}
