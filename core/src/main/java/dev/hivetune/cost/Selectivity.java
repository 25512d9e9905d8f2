package dev.hivetune.cost;

import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.plan.Column;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The share of rows that a condition keeps. Conditions are taken to be independent. */
record Selectivity(Usage usage, Function<Column, Optional<ColumnValues>> values) {
    /** System R's guesses, for where the statistics say nothing. */
    private static final double EQUALITY = 0.1;

    private static final double RANGE = 1.0 / 3;

    double of(Expression condition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)) {
            return 1;
        }
        List<Expression> operands = operation.operands();
        return switch (operation.operator()) {
            case AND -> operands.stream().mapToDouble(this::of).reduce(1, (a, b) -> a * b);
            case OR -> 1 - operands.stream().mapToDouble(this::of).reduce(1, (rest, kept) -> rest * (1 - kept));
            case NOT -> opposite(of(operands.get(0)));
            case IS_NULL -> valuesIn(operation).map(ColumnValues::nullShare).orElse(EQUALITY);
            case EQUAL, NULL_SAFE_EQUAL, IN -> Math.min(1, (operands.size() - 1) * oneValue(operation));
            case LIKE, RLIKE -> Math.max(EQUALITY, oneValue(operation));
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, BETWEEN -> RANGE;
            default -> 1;
        };
    }

    /** A share of 1 says only that nothing is known. */
    private static double opposite(double share) {
        return share < 1 ? 1 - share : 1;
    }

    /** Which value is meant cannot be told from shares alone, so it is taken to be the heaviest. */
    private double oneValue(Expression comparison) {
        return valuesIn(comparison)
                .map(known -> Math.max(known.heaviestShare(), (1 - known.nullShare()) / Math.max(1, known.distinct())))
                .orElse(EQUALITY);
    }

    private Optional<ColumnValues> valuesIn(Expression expression) {
        List<Column> columns = usage.storedIn(expression);
        return columns.size() == 1 ? values.apply(columns.get(0)) : Optional.empty();
    }
}
