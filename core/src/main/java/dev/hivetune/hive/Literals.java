package dev.hivetune.hive;

import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Constants, and the calls that Hive's parser makes of special syntax. */
public final class Literals {
    private static final Pattern SUFFIX = Pattern.compile("(BD|[LSYDF])$");

    private static final Pattern LEADING_ZEROS = Pattern.compile("^0+(?=\\d)");
    private static final int DIGITS_IN_A_LONG = 19;

    private Literals() {}

    /** A number as written. Without a suffix it takes the first of int, bigint, decimal and double that holds it. */
    public static Term.Constant number(String text) {
        String number = SUFFIX.matcher(text.toUpperCase(Locale.ROOT)).replaceFirst("");
        try {
            return switch (text.substring(number.length()).toUpperCase(Locale.ROOT)) {
                case "Y" -> new Term.Constant(HiveType.of(HiveType.Kind.TINYINT), Byte.valueOf(number));
                case "S" -> new Term.Constant(HiveType.of(HiveType.Kind.SMALLINT), Short.valueOf(number));
                case "L" -> new Term.Constant(HiveType.BIGINT, Long.valueOf(number));
                case "F" -> new Term.Constant(HiveType.of(HiveType.Kind.FLOAT), Float.valueOf(number));
                case "D" -> new Term.Constant(HiveType.DOUBLE, Double.valueOf(number));
                case "BD" -> decimal(number).orElse(new Term.Constant(HiveType.decimal(1, 0), null));
                default -> unsuffixed(number);
            };
        } catch (NumberFormatException e) {
            throw new HiveFailure(text + " is not a valid number of its type");
        }
    }

    /** Of the smallest type that holds it without trailing zeros. Empty if none does. */
    public static Optional<Term.Constant> decimal(String number) {
        return Optional.ofNullable(HiveDecimal.create(number))
                .map(decimal -> new Term.Constant(
                        HiveType.decimal(Math.max(1, decimal.precision()), decimal.scale()),
                        decimal.bigDecimalValue().setScale(decimal.scale())));
    }

    /** {@code INTERVAL amount unit}, with a unit such as {@code DAY} or {@code YEAR_TO_MONTH}. */
    public static Term interval(HiveFunctions functions, Term amount, String unit) {
        if (unit.equals("WEEK")) {
            return functions.call("*", interval(functions, amount, "DAY"), Term.Constant.of(7));
        }
        int token =
                switch (unit) {
                    case "YEAR_TO_MONTH" -> HiveParser.TOK_INTERVAL_YEAR_MONTH_LITERAL;
                    case "DAY_TO_SECOND" -> HiveParser.TOK_INTERVAL_DAY_TIME_LITERAL;
                    case "YEAR" -> HiveParser.TOK_INTERVAL_YEAR_LITERAL;
                    case "MONTH" -> HiveParser.TOK_INTERVAL_MONTH_LITERAL;
                    case "DAY" -> HiveParser.TOK_INTERVAL_DAY_LITERAL;
                    case "HOUR" -> HiveParser.TOK_INTERVAL_HOUR_LITERAL;
                    case "MINUTE" -> HiveParser.TOK_INTERVAL_MINUTE_LITERAL;
                    default -> HiveParser.TOK_INTERVAL_SECOND_LITERAL;
                };
        return functions.call("internal_interval", Term.Constant.of(token), amount);
    }

    /** {@code CAST(value AS target FORMAT format)}. */
    public static Term formattedCast(HiveFunctions functions, Term value, HiveType target, String format) {
        int token =
                switch (target.kind()) {
                    case STRING -> HiveParser.TOK_STRING;
                    case VARCHAR -> HiveParser.TOK_VARCHAR;
                    case CHAR -> HiveParser.TOK_CHAR;
                    case DATE -> HiveParser.TOK_DATE;
                    case TIMESTAMP -> HiveParser.TOK_TIMESTAMP;
                    default -> throw new HiveFailure("CAST with FORMAT cannot convert to " + target);
                };
        return functions.call(
                "cast_format",
                Term.Constant.of(token),
                value,
                Term.Constant.of(format),
                Term.Constant.of(target.size()));
    }

    private static Term.Constant unsuffixed(String number) {
        // Reading a number takes time quadratic in its length.
        String digits = LEADING_ZEROS.matcher(number).replaceFirst("");
        if (digits.length() <= DIGITS_IN_A_LONG && digits.chars().allMatch(Character::isDigit)) {
            BigInteger whole = new BigInteger(digits);
            if (whole.bitLength() < Integer.SIZE) {
                return Term.Constant.of(whole.intValue());
            }
            if (whole.bitLength() < Long.SIZE) {
                return new Term.Constant(HiveType.BIGINT, whole.longValue());
            }
        }
        Optional<Term.Constant> exact = number.contains("E") ? Optional.empty() : decimal(number);
        return exact.orElseGet(() -> new Term.Constant(HiveType.DOUBLE, Double.valueOf(number)));
    }
}
