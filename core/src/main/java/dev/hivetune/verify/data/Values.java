package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Plain values of a type: any at all, from a domain small enough to collide, or at and beside a given one. */
final class Values {
    private static final List<String> TEXTS = List.of("a", "a", "b", "b", "c", "A", "", "1", "2", "a ");
    private static final List<Integer> NUMBERS = List.of(0, 1, 1, 2, 2, 3, -1, 10);
    private static final LocalDate DAY = LocalDate.of(2026, 1, 14);
    private static final Pattern DATE = Pattern.compile("(?s)(\\d{4})(-?)(\\d\\d?)\\2(\\d\\d?)(\\D.*)?");
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,30}(\\.\\d{1,30})?([eE]-?\\d{1,2})?");

    private Values() {}

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Fractions are halves, whose sums are exact in any order. Collections are never empty: HiveQL cannot write those. */
    static @Nullable Object any(HiveType type, Random random) {
        if (type.isComplex()) {
            return complex(type, part -> random.nextInt(8) == 0 ? null : any(part, random), random);
        }
        if (type.isText() || type.is(HiveType.Kind.BINARY)) {
            return convert(pick(TEXTS, random), type);
        }
        if (type.isNumeric() && !type.isIntegral() && random.nextInt(4) == 0) {
            return convert(pick(NUMBERS, random) + 0.5, type);
        }
        return fresh(type, pick(NUMBERS, random));
    }

    /** Different for each number, as far as the type has room. */
    static @Nullable Object fresh(HiveType type, int number) {
        if (type.isComplex()) {
            return complex(type, part -> fresh(part, number), new Random(number));
        }
        return switch (type.kind()) {
            case DATE, TIMESTAMP -> convert(DAY.plusDays(number), type);
            case BOOLEAN -> number % 2 != 0;
            default -> convert(number, type);
        };
    }

    /** Half the time the value itself, and otherwise a neighbour. */
    static @Nullable Object near(@Nullable Object seed, HiveType type, Random random) {
        if (seed == null || type.isComplex()) {
            return seed == null
                    ? null
                    : complex(
                            type,
                            part -> random.nextInt(4) == 0 ? any(part, random) : near(seed, part, random),
                            random);
        }
        Object value = convert(seed, type);
        if (value == null || random.nextBoolean()) {
            return value;
        }
        int step = random.nextBoolean() ? 1 : -1;
        if (value instanceof String text) {
            return convert(beside(text, step, random), type);
        }
        if (value instanceof LocalDate day) {
            return day.plusDays(step);
        }
        if (value instanceof LocalDateTime moment) {
            return random.nextBoolean() ? moment.plusSeconds(step) : moment.plusDays(step);
        }
        BigDecimal distance = type.isIntegral() || random.nextBoolean()
                ? BigDecimal.ONE
                : type.isFloating() ? new BigDecimal("0.5") : BigDecimal.ONE.movePointLeft(type.scale());
        return asNumber(value)
                .map(number -> convert(number.add(distance.multiply(BigDecimal.valueOf(step))), type))
                .orElse(value);
    }

    static boolean isDay(String text) {
        return asDate(text).isPresent();
    }

    /** Some days or some numbers on, spelt in the same way. Any other text stays. */
    static String nextTo(String text, int step) {
        Matcher date = DATE.matcher(text);
        Optional<LocalDate> day = asDate(text);
        if (date.matches() && day.isPresent()) {
            return day.get().plusDays(step).toString().replace("-", date.group(2))
                    + Objects.toString(date.group(5), "");
        }
        return text.matches("\\d{1,18}") ? String.valueOf(Long.parseLong(text) + step) : text;
    }

    private static String beside(String text, int step, Random random) {
        Matcher date = DATE.matcher(text);
        Optional<LocalDate> day = asDate(text);
        if (date.matches() && day.isPresent() && random.nextInt(4) > 0) {
            boolean dashed = date.group(2).isEmpty() == (random.nextInt(5) == 0);
            String rest = random.nextInt(5) == 0 ? " 23:59:59" : Objects.toString(date.group(5), "");
            return day.get()
                            .plusDays(random.nextInt(4) == 0 ? 0 : step)
                            .toString()
                            .replace("-", dashed ? "-" : "")
                    + rest;
        }
        if (text.matches("\\d{1,18}") && random.nextInt(3) > 0) {
            return random.nextInt(4) == 0
                    ? pick(List.of("0" + text, text + ".0"), random)
                    : String.valueOf(Long.parseLong(text) + step);
        }
        String stem = text.isEmpty() ? "" : text.substring(0, text.offsetByCodePoints(text.length(), -1));
        return pick(
                List.of(
                        text.toUpperCase(Locale.ROOT),
                        text.toUpperCase(Locale.ROOT),
                        text.toLowerCase(Locale.ROOT),
                        stem,
                        stem + "z",
                        text + "a",
                        "a" + text,
                        text + " "),
                random);
    }

    /** The same value in a type, or null if the type cannot hold it. */
    static @Nullable Object convert(@Nullable Object value, HiveType type) {
        if (value == null) {
            return null;
        }
        return switch (type.kind()) {
            case STRING -> text(value);
            case VARCHAR, CHAR -> {
                String text = text(value)
                        .codePoints()
                        .limit(type.size())
                        .mapToObj(Character::toString)
                        .collect(joining());
                yield type.is(HiveType.Kind.CHAR) ? text.replaceAll(" +$", "") : text;
            }
            case BINARY -> text(value).getBytes(StandardCharsets.UTF_8);
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case DATE -> asDate(text(value)).orElse(null);
            case TIMESTAMP ->
                value instanceof LocalDateTime
                        ? value
                        : asDate(text(value)).map(LocalDate::atStartOfDay).orElse(null);
            default ->
                type.isNumeric()
                        ? asNumber(value).map(number -> number(number, type)).orElse(null)
                        : null;
        };
    }

    static Optional<BigDecimal> asNumber(@Nullable Object value) {
        String text = value instanceof Number || value instanceof String ? value.toString() : "";
        return NUMBER.matcher(text).matches() ? Optional.of(new BigDecimal(text)) : Optional.empty();
    }

    private static @Nullable Object number(BigDecimal number, HiveType type) {
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        int bits = rounded.toBigInteger().bitLength();
        return switch (type.kind()) {
            case TINYINT -> bits < Byte.SIZE ? Byte.valueOf(rounded.byteValue()) : null;
            case SMALLINT -> bits < Short.SIZE ? Short.valueOf(rounded.shortValue()) : null;
            case INT -> bits < Integer.SIZE ? Integer.valueOf(rounded.intValue()) : null;
            case BIGINT -> bits < Long.SIZE ? Long.valueOf(rounded.longValue()) : null;
            case FLOAT -> Float.valueOf(number.floatValue());
            case DOUBLE -> Double.valueOf(number.doubleValue());
            default -> rounded.precision() <= type.size() ? rounded : null;
        };
    }

    private static String text(Object value) {
        if (value instanceof LocalDateTime moment) {
            return HiveValues.text(HiveType.TIMESTAMP, moment);
        }
        return value instanceof Number
                ? asNumber(value)
                        .map(number -> number.stripTrailingZeros().toPlainString())
                        .orElse("0")
                : value.toString();
    }

    private static Optional<LocalDate> asDate(String text) {
        Matcher date = DATE.matcher(text);
        try {
            return date.matches() && (text.length() >= 8)
                    ? Optional.of(LocalDate.of(
                            Integer.parseInt(date.group(1)),
                            Integer.parseInt(date.group(3)),
                            Integer.parseInt(date.group(4))))
                    : Optional.empty();
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static @Nullable Object complex(HiveType type, Function<HiveType, @Nullable Object> part, Random random) {
        List<HiveType> parts = type.parts();
        int size = 1 + random.nextInt(2);
        if (type.is(HiveType.Kind.MAP)) {
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (int i = 0; i < size; i++) {
                Object key = part.apply(parts.get(0));
                entries.put(key != null ? key : requireNonNull(fresh(parts.get(0), i)), part.apply(parts.get(1)));
            }
            return entries;
        }
        List<@Nullable Object> items = new ArrayList<>();
        (type.is(HiveType.Kind.ARRAY) ? Collections.nCopies(size, parts.get(0)) : parts)
                .forEach(item -> items.add(part.apply(item)));
        return type.is(HiveType.Kind.UNIONTYPE) ? null : items;
    }
}
