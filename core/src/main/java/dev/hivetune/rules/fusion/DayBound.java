package dev.hivetune.rules.fusion;

import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.Set;

/**
 * A comparison with a day. Days on one scale are in the same order whatever type they are compared as.
 *
 * @param scale how the day is written, or the day that it is counted from
 */
record DayBound(Fusion.Conjunct comparison, String scale, long day) {
    static Optional<DayBound> of(Fusion.Conjunct comparison) {
        Expression bound = comparison.syntax().children().get(1).withoutParentheses();
        if (bound instanceof Expression.Literal literal && literal.kind() == Expression.Literal.Kind.STRING) {
            return literal.value().matches("\\d{8}")
                    ? Optional.of(new DayBound(comparison, "digits", Long.parseLong(literal.value())))
                    : isoDay(literal.value()).map(day -> new DayBound(comparison, "ISO", day));
        } else if (bound instanceof Expression.Call call
                && Set.of("date_add", "date_sub").contains(call.name())
                && call.arguments().size() == 2) {
            String start = comparison.member().signature().of(call.arguments().get(0));
            return days(call.arguments().get(1))
                    .map(days -> new DayBound(comparison, start, call.name().equals("date_add") ? days : -days));
        }
        return Optional.empty();
    }

    private static Optional<Long> isoDay(String text) {
        try {
            return text.matches("\\d{4}-\\d\\d-\\d\\d")
                    ? Optional.of(LocalDate.parse(text).toEpochDay())
                    : Optional.empty();
        } catch (DateTimeParseException noSuchDay) {
            return Optional.empty();
        }
    }

    private static Optional<Long> days(Expression count) {
        return count instanceof Expression.Literal literal
                        && literal.kind() == Expression.Literal.Kind.NUMBER
                        && literal.value().matches("\\d{1,4}")
                ? Optional.of(Long.parseLong(literal.value()))
                : Conditions.operands(count, Operator.NEGATIVE)
                        .flatMap(operands -> days(operands.get(0)))
                        .map(days -> -days);
    }
}
