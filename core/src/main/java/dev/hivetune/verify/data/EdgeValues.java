package dev.hivetune.verify.data;

import dev.hivetune.hive.HiveType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values on which expressions that mostly agree tend not to: the ends of a type, the neighbours of a literal, the odd days of
 * the calendar, and texts that functions treat in their own ways.
 *
 * @param literals those of the expressions
 */
record EdgeValues(List<Object> literals, Random random) {
    /** Few enough to meet again. */
    private static final List<Integer> SHORT_NUMBERS = List.of(0, 1, 2, 11, 12, 21, -1, -2, 5, 10);

    private static final List<Integer> BITS = List.of(7, 15, 24, 31, 32, 53, 63);
    private static final List<String> FRACTIONS =
            List.of("0.5", "0.25", "0.05", "0.005", "0.01", "0.1", "0.45", "0.999");
    private static final List<String> TEXTS = List.of(
            "", " ", "a", "b", "ab", "A", " a", "a ", "a b", "a,b", "a.b", "a|b", "a_b", "%", "'", "é", "É", "ß", "İ",
            "中", "😀", "\u00a0", "\u3000", "01", "1.0", "1e1", " 1", "+1", "null", "NULL", "true");

    /** A leap day, a year whose first days belong to the last week of the year before, and both sides of 1970 and of 2038. */
    private static final List<LocalDate> DAYS = List.of(
            LocalDate.of(2024, 2, 29),
            LocalDate.of(2026, 2, 28),
            LocalDate.of(2026, 4, 30),
            LocalDate.of(2025, 12, 31),
            LocalDate.of(2027, 1, 1),
            LocalDate.of(1970, 1, 1),
            LocalDate.of(2038, 1, 19));

    private static final List<LocalTime> TIMES = List.of(
            LocalTime.MIDNIGHT,
            LocalTime.of(0, 0, 0, 500_000_000),
            LocalTime.NOON,
            LocalTime.of(13, 30),
            LocalTime.of(23, 59, 59),
            LocalTime.of(23, 59, 59, 500_000_000));

    private static final int LONGEST_TEXT = 1100;

    /** NULL now and then, and where the type cannot hold what was drawn. */
    @Nullable
    Object draw(HiveType type) {
        if (random.nextInt(20) == 0) {
            return null;
        } else if (type.isNumeric()) {
            return Values.convert(number(!type.isIntegral()), type);
        } else if (type.is(HiveType.Kind.DATE) || type.is(HiveType.Kind.TIMESTAMP)) {
            return Values.convert(moment(), type);
        }
        return type.isText() ? Values.convert(text(), type) : Values.any(type, random);
    }

    /** Written side by side, such values do not show where one ends. */
    @Nullable
    Object drawOnes(HiveType type) {
        return Values.convert("1".repeat(1 + random.nextInt(2)), type);
    }

    private BigDecimal number(boolean hasFraction) {
        BigDecimal whole =
                switch (random.nextInt(6)) {
                    case 0, 1 -> BigDecimal.valueOf(pick(SHORT_NUMBERS));
                    case 2 -> signed(BigDecimal.valueOf(2).pow(pick(BITS))).add(offset(2));
                    case 3 -> signed(BigDecimal.TEN.pow(random.nextInt(19))).add(offset(1));
                    case 4 -> numberLiteral().add(offset(pick(List.of(1, 10, 400))));
                    default -> numberLiteral().multiply(offset(20)).add(numberLiteral());
                };
        return hasFraction && random.nextBoolean() ? whole.add(signed(new BigDecimal(pick(FRACTIONS)))) : whole;
    }

    private LocalDateTime moment() {
        List<LocalDate> written = literals.stream()
                .flatMap(literal -> Values.convert(literal, HiveType.DATE) instanceof LocalDate day
                        ? Stream.of(day)
                        : Stream.empty())
                .toList();
        LocalDate day = pick(written.isEmpty() || random.nextInt(3) == 0 ? DAYS : written)
                .plusDays(offset(pick(List.of(0, 1, 3, 40, 400))).longValue());
        return day.atTime(pick(TIMES));
    }

    private Object text() {
        return switch (random.nextInt(9)) {
            case 0, 1, 2 -> pick(TEXTS);
            case 3 -> number(random.nextInt(4) == 0);
            case 4 -> moment();
            case 5 -> moment().toLocalDate().toString().replace("-", random.nextBoolean() ? "-" : "");
            case 6 -> "a".repeat(length());
            default -> piece() + piece() + (random.nextBoolean() ? piece() : "");
        };
    }

    /** At and beside a length that a literal may stand for. */
    private int length() {
        return numberLiteral()
                .abs()
                .add(offset(1))
                .min(BigDecimal.valueOf(LONGEST_TEXT))
                .abs()
                .intValue();
    }

    private String piece() {
        return !literals.isEmpty() && random.nextBoolean() && pick(literals) instanceof String literal
                ? literal
                : pick(TEXTS);
    }

    private BigDecimal numberLiteral() {
        return Values.asNumber(literals.isEmpty() ? null : pick(literals)).orElse(BigDecimal.TEN);
    }

    private BigDecimal offset(int most) {
        return BigDecimal.valueOf(random.nextInt(2 * most + 1) - most);
    }

    private BigDecimal signed(BigDecimal number) {
        return random.nextInt(3) == 0 ? number.negate() : number;
    }

    private <T> T pick(List<T> choices) {
        return Values.pick(choices, random);
    }
}
