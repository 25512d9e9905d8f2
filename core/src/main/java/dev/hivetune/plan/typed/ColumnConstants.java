package dev.hivetune.plan.typed;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Literals;
import dev.hivetune.hive.Term;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a bare column is compared with a constant, Hive reads the constant as a value of the column's type. That is why
 * a bigint column and {@code '9007199254740993'} compare exactly, though a bigint and a string compare as doubles.
 */
final class ColumnConstants {
    private static final Pattern NUMBER =
            Pattern.compile("(-?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d{1,4})?)[dDfFlL]?");

    private ColumnConstants() {}

    /** The other operand as it is compared with a column. Empty for a constant that no value of the column equals. */
    static Optional<Term> besides(Term column, Term other) {
        if (!(column instanceof Term.Slot) || !(other instanceof Term.Constant constant)) {
            return Optional.of(other);
        }
        HiveType type = column.type();
        Object value = constant.value();
        if (value != null
                && type.isNumeric()
                && (constant.type().isNumeric() || constant.type().isText())) {
            return number(type, value.toString()).map(Term.class::cast);
        }
        boolean hasLength = type.is(HiveType.Kind.CHAR) || type.is(HiveType.Kind.VARCHAR);
        if (value instanceof String text && hasLength && constant.type().is(HiveType.Kind.STRING)) {
            String stripped = type.is(HiveType.Kind.CHAR) ? text.replaceFirst(" +\\z", "") : text;
            boolean fits = stripped.codePointCount(0, stripped.length()) <= type.size();
            return fits ? Optional.of(new Term.Constant(type, stripped)) : Optional.empty();
        }
        return Optional.of(other);
    }

    private static Optional<Term.Constant> number(HiveType type, String text) {
        if (type.is(HiveType.Kind.DECIMAL)) {
            return Literals.decimal(text);
        }
        Matcher matcher = NUMBER.matcher(text);
        if (!matcher.matches()) {
            return Optional.empty();
        }
        BigDecimal number = new BigDecimal(matcher.group(1));
        try {
            Object value =
                    switch (type.kind()) {
                        case TINYINT -> number.byteValueExact();
                        case SMALLINT -> number.shortValueExact();
                        case INT -> number.intValueExact();
                        case BIGINT -> number.longValueExact();
                        case FLOAT -> number.floatValue();
                        default -> number.doubleValue();
                    };
            return Optional.of(new Term.Constant(type, value));
        } catch (ArithmeticException notExact) {
            return Optional.empty();
        }
    }
}
