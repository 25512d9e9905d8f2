package dev.hivetune.rules.repeat;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A filter that keeps so many days up to the day of the run, such as {@code pt >= date_sub('${day}', 29)}.
 *
 * @param column the table's day, as the filter writes it
 * @param anchor the day of the run
 */
record DayWindow(Expression filter, Expression column, Expression anchor, int days) {
    /** So many days before the anchor. */
    private record PastDay(Expression anchor, int distance) {}

    /** The window that some conjuncts of one clause give a column. */
    static Optional<DayWindow> of(Expression filter, List<Expression> clause, Bindings bindings) {
        if (!(filter instanceof Expression.Operation comparison)
                || comparison.operands().size() < 2) {
            return Optional.empty();
        }
        Expression left = comparison.operands().get(0);
        Expression right = comparison.operands().get(1);
        Optional<DayWindow> open =
                switch (comparison.operator()) {
                    case BETWEEN, GREATER_OR_EQUAL -> since(filter, left, right, 1);
                    case GREATER -> since(filter, left, right, 0);
                    case LESS_OR_EQUAL -> since(filter, right, left, 1).or(() -> byDistance(filter, left, right, 1));
                    case LESS -> since(filter, right, left, 0).or(() -> byDistance(filter, left, right, 0));
                    default -> Optional.empty();
                };
        return open.filter(window -> bindings.column(window.column()).isPresent())
                .map(window -> window.endedBy(clause, bindings));
    }

    private static Optional<DayWindow> since(Expression filter, Expression column, Expression bound, int included) {
        return pastDay(bound).map(day -> new DayWindow(filter, column, day.anchor(), day.distance() + included));
    }

    /** {@code datediff('${day}', pt) < 30}. */
    private static Optional<DayWindow> byDistance(
            Expression filter, Expression distance, Expression bound, int included) {
        return distance.withoutParentheses() instanceof Expression.Call call
                        && call.name().equals("datediff")
                        && call.arguments().size() == 2
                        && isDayOfRun(call.arguments().get(0))
                ? number(bound)
                        .map(days -> new DayWindow(
                                filter,
                                call.arguments().get(1),
                                call.arguments().get(0),
                                days + included))
                : Optional.empty();
    }

    /** Without the days that an upper bound takes off. */
    private DayWindow endedBy(List<Expression> clause, Bindings bindings) {
        int cut = 0;
        for (Expression other : clause) {
            if (other instanceof Expression.Operation comparison
                    && Set.of(Operator.BETWEEN, Operator.LESS, Operator.LESS_OR_EQUAL)
                            .contains(comparison.operator())
                    && bindings.column(comparison.operands().get(0)).equals(bindings.column(column))) {
                Expression bound =
                        comparison.operands().get(comparison.operands().size() - 1);
                cut = pastDay(bound).map(PastDay::distance).orElse(0)
                        + (comparison.operator() == Operator.LESS ? 1 : 0);
            }
        }
        return new DayWindow(filter, column, anchor, days - cut);
    }

    private static Optional<PastDay> pastDay(Expression written) {
        Expression bound = written.withoutParentheses();
        if (bound instanceof Expression.Cast cast) {
            return pastDay(cast.operand());
        }
        if (!(bound instanceof Expression.Call call) || call.arguments().isEmpty()) {
            return Optional.empty();
        }
        Expression first = call.arguments().get(0);
        if (Set.of("date_sub", "date_add").contains(call.name())
                && call.arguments().size() == 2) {
            return number(call.arguments().get(1))
                    .filter(any -> isDayOfRun(first))
                    .map(days -> new PastDay(first, call.name().equals("date_sub") ? days : -days));
        }
        return Set.of("date_format", "regexp_replace", "replace", "to_date").contains(call.name())
                ? pastDay(first)
                : Optional.empty();
    }

    private static Optional<Integer> number(Expression written) {
        Expression value = written.withoutParentheses();
        if (Conditions.is(value, Operator.NEGATIVE)) {
            return number(value.children().get(0)).map(days -> -days);
        }
        return value instanceof Expression.Literal literal && literal.value().matches("-?\\d{1,5}")
                ? Optional.of(Integer.valueOf(literal.value()))
                : Optional.empty();
    }

    /** A fixed date is that of a query which is run once. */
    private static boolean isDayOfRun(Expression day) {
        return day.descendants()
                .anyMatch(part -> part instanceof Expression.Placeholder
                        || (part instanceof Expression.Literal literal && Placeholders.occurIn(literal.value()))
                        || (part instanceof Expression.Call call
                                && call.arguments().isEmpty()
                                && Set.of("current_date", "current_timestamp", "now", "unix_timestamp")
                                        .contains(call.name())));
    }
}
