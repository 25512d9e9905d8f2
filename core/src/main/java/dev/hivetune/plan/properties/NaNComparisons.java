package dev.hivetune.plan.properties;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds a comparison of a value that may be NaN. A quotient of exact numbers never is: Hive makes 0 / 0 NULL. */
final class NaNComparisons {
    private static final Set<String> COMPARING_FUNCTIONS = Set.of("min", "max", "greatest", "least", "nullif");
    private static final Set<String> MAKING_NAN = Set.of("pow", "power", "acos", "asin", "corr");

    private final BoundStatement statement;
    private final RoughTypes types;
    private final Map<Column, Boolean> judged = new HashMap<>();

    NaNComparisons(BoundStatement statement, RoughTypes types) {
        this.statement = statement;
        this.types = types;
    }

    boolean mayOccur() {
        return statement.relations().stream()
                .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                .flatMap(part -> comparedBy(part).stream())
                .anyMatch(this::mayBeNaN);
    }

    private static List<Expression> comparedBy(Expression expression) {
        if (expression instanceof Expression.Case choice) {
            return choice.operand().stream().toList();
        }
        boolean compares = (expression instanceof Expression.Operation operation
                        && operation.operator().compares())
                || (expression instanceof Expression.Call call && COMPARING_FUNCTIONS.contains(call.name()))
                || expression instanceof Expression.Quantified;
        return compares ? expression.children() : List.of();
    }

    private boolean mayBeNaN(Expression value) {
        if (Conditions.isConstant(value) || !types.of(value).holds(Family.FLOATING)) {
            return false;
        }
        return statement
                .bindings()
                .column(value)
                .map(this::mayBeNaN)
                .orElseGet(() -> value instanceof Expression.Subquery
                        || (value instanceof Expression.Call call && MAKING_NAN.contains(call.name()))
                        || value.children().stream().anyMatch(part -> mayBeNaN(part) || isText(part)));
    }

    /** Hive reads the text NaN as that number. */
    private boolean isText(Expression operand) {
        return types.of(operand).is(Family.TEXT) && !Conditions.isConstant(operand);
    }

    private boolean mayBeNaN(Column column) {
        Boolean known = judged.get(column);
        if (known == null) {
            if (column.origin() instanceof Origin.Computed computed) {
                known = mayBeNaN(computed.expression());
            } else if (column.origin() instanceof Origin.Passed passed) {
                known = passed.from().stream().anyMatch(this::mayBeNaN);
            } else {
                known = types.of(column).holds(Family.FLOATING);
            }
            judged.put(column, known);
        }
        return known;
    }
}
