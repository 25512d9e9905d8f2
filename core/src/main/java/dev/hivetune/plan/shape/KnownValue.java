package dev.hivetune.plan.shape;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;

/** What is known of an expression's value in the rows of one grouping set. */
sealed interface KnownValue {
    enum Special implements KnownValue {
        UNKNOWN,
        NULL
    }

    record Truth(boolean value) implements KnownValue {}

    record Text(String value) implements KnownValue {}

    /** So small that it is the same number as any numeric type, and as a string. */
    record SmallInteger(long value) implements KnownValue {}

    static KnownValue of(Expression.Literal literal) {
        return switch (literal.kind()) {
            case NULL -> Special.NULL;
            case BOOLEAN -> new Truth(Boolean.parseBoolean(literal.value()));
            case STRING -> Placeholders.occurIn(literal.value()) ? Special.UNKNOWN : new Text(literal.value());
            case NUMBER ->
                literal.value().matches("\\d{1,7}")
                        ? new SmallInteger(Long.parseLong(literal.value()))
                        : Special.UNKNOWN;
            case DATE, TIMESTAMP, TIMESTAMPLOCALTZ -> Special.UNKNOWN;
        };
    }

    default boolean is(boolean truth) {
        return equals(new Truth(truth));
    }

    default boolean isKnown() {
        return !equals(Special.UNKNOWN);
    }
}
