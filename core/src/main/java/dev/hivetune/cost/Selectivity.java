package dev.hivetune.cost;

import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The share of rows that a condition keeps. Conditions are taken to be independent.
 *
 * @param subject gives the values that a comparison tests, if they are known
 */
record Selectivity(Function<Expression, Optional<ValueSpread>> subject) {
    /** System R's guesses, for where the statistics say nothing. */
    private static final double EQUALITY = 0.1;

    private static final double RANGE = 1.0 / 3;

    double ofAll(List<Expression> conditions) {
        return conditions.stream().mapToDouble(this::of).reduce(1, (a, b) -> a * b);
    }

    double of(Expression condition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation operation)) {
            return 1;
        }
        List<Expression> operands = operation.operands();
        return switch (operation.operator()) {
            case AND -> ofAll(operands);
            case OR -> 1 - operands.stream().mapToDouble(this::of).reduce(1, (rest, kept) -> rest * (1 - kept));
            case NOT -> opposite(of(operands.get(0)));
            case IS_NULL ->
                subject.apply(operation)
                        .filter(known -> !known.has(ValueSpread.Source.GUESSED))
                        .map(ValueSpread::nullShare)
                        .orElse(EQUALITY);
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
        return subject.apply(comparison).map(ValueSpread::heaviestShare).orElse(EQUALITY);
    }
}
