package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Random values that crowd around the places where DuckDB and Hive could part. */
final class RandomValues {
    static final List<HiveType> TYPES = Stream.of(
                    "boolean",
                    "tinyint",
                    "smallint",
                    "int",
                    "bigint",
                    "float",
                    "double",
                    "decimal(3,1)",
                    "decimal(4,2)",
                    "decimal(2,2)",
                    "decimal(10,0)",
                    "decimal(15,6)",
                    "decimal(18,4)",
                    "decimal(26,9)",
                    "decimal(38,18)",
                    "decimal(38,0)",
                    "string",
                    "varchar(3)",
                    "varchar(30)",
                    "char(2)",
                    "char(6)",
                    "binary",
                    "date",
                    "timestamp",
                    "interval_day_time",
                    "interval_year_month",
                    "array<string>",
                    "array<int>",
                    "array<struct<a:double,b:date>>",
                    "map<string,decimal(4,2)>",
                    "map<int,array<timestamp>>",
                    "struct<a:binary,b:char(2),c:float>")
            .map(HiveType::parse)
            .toList();

    private static final List<String> PATTERNS = List.of(
            "",
            "a",
            ",",
            " ",
            "ab",
            "0",
            "中",
            "%",
            "a%",
            "%b%",
            "_",
            "a_%",
            "%1",
            "_%_",
            "\\|",
            "\\.",
            "$",
            "$1",
            "'",
            "\\d",
            "\\d+",
            "^a",
            "b$",
            "^\\w*$",
            "[a-c]+",
            "[^0-9a]",
            "\\s+",
            "[\\s,]",
            "\\S\\W",
            ".",
            ".*",
            "a.b",
            "(\\d+)-(\\d+)",
            "^(.*?),(.*)$",
            "(a|ab)(b|,)?",
            "a{2,}",
            "[\\u4e00-\\u9fa5]+",
            "(?:a)(b*)",
            "\\D{1,2}?1",
            "[.-]",
            "\\n",
            "a|",
            "yyyy-MM-dd",
            "yyyyMMdd",
            "yyyy-MM-dd HH:mm:ss",
            "yyyy/MM/dd HH",
            "yyyyMMddHHmmss",
            "HH:mm",
            "yyyy-MM",
            "$.a",
            "$.b",
            "$.b.a");

    private static final List<String> PIECES = List.of(
            "a", "a", "b", "ab", "A", ",", ",", " ", " ", "0", "1", "12", "-", ".", "|", "%", "_", "\\", "'", "\"", "中",
            "😀", "ß", "İ", "e\u0301", "\n", "\r", "\t", "\u000b", "\0", "\u00a0", "\u2028", "\uffee", "null");

    private static final List<String> NUMBERS = List.of(
            "",
            "-",
            "+1",
            "007",
            "-0",
            "-0.0",
            "1.",
            ".5",
            "1e3",
            "0x1F",
            " 5",
            "5 ",
            "1_000",
            "127",
            "128",
            "-129",
            "32768",
            "2147483648",
            "9223372036854775807",
            "9223372036854775808",
            "NaN",
            "Infinity",
            "1.5f",
            "9.995",
            "99.95",
            "0.995");

    private static final List<String> JSON_VALUES = List.of(
            "1",
            "-12",
            "-0",
            "1.50",
            "1e2",
            "12345678901234567890123",
            "true",
            "null",
            "\"x\"",
            "\"\"",
            "\"a\"",
            "\"1.5\"",
            "\"中 😀\"",
            "\"q\\\"\"",
            "\"\\u0041\"",
            "{\"a\":2}",
            "[1, 2]",
            "01",
            "NaN",
            "-inf",
            "[1,]",
            "{\"a\":\"\\n\\/\"}",
            "{\"\\u0061\":3}",
            "\"\\ud800\"",
            "\"\\u0000\"",
            "'x'",
            "\"\t\"",
            "1e999",
            "\"null\"");

    private static final long[] EDGES = {
        0,
        1,
        -1,
        2,
        3,
        10,
        Byte.MAX_VALUE,
        Byte.MIN_VALUE,
        Short.MAX_VALUE,
        Short.MIN_VALUE,
        Integer.MAX_VALUE,
        Integer.MIN_VALUE,
        Long.MAX_VALUE,
        Long.MIN_VALUE,
        16_777_217,
        9_007_199_254_740_993L
    };

    private static final double[] SPECIAL = {
        0,
        -0.0,
        1,
        0.5,
        -2.5,
        1.005,
        0.285,
        1e18,
        -1e19,
        2_147_483_647.5,
        Double.MAX_VALUE,
        Double.MIN_VALUE,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY
    };

    private final Random random;

    RandomValues(long seed) {
        this.random = new Random(seed);
    }

    /** The constants that rows ask for by value. */
    static Stream<Term> constants() {
        return Stream.concat(
                PATTERNS.stream().map(Term.Constant::of),
                Stream.of(-3, -1, 0, 1, 2, 3, 6, 63).map(Term.Constant::of));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    Object value(HiveType type) {
        if (below(12) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN -> random.nextBoolean();
            case TINYINT -> (byte) whole();
            case SMALLINT -> (short) whole();
            case INT -> (int) whole();
            case INTERVAL_YEAR_MONTH -> (int) (short) whole();
            case BIGINT -> whole();
            case FLOAT -> (float) fraction();
            case DOUBLE -> fraction();
            case DECIMAL -> decimal(type);
            case STRING -> text();
            case VARCHAR -> cut(type);
            // Some of Hive's code takes the character 0 for padding and some does not.
            case CHAR -> cut(type).replaceFirst("[ \\x00]+\\z", "");
            case BINARY -> BigInteger.valueOf(whole()).toByteArray();
            case DATE -> moment().toLocalDate();
            case TIMESTAMP -> moment().withNano(pick(List.of(0, 0, 1, 999_999_999)));
            case INTERVAL_DAY_TIME -> Duration.ofNanos(whole());
            case ARRAY ->
                Stream.generate(() -> value(type.parts().get(0)))
                        .limit(below(4))
                        .toList();
            case STRUCT -> type.parts().stream().map(this::value).toList();
            case MAP -> map(type);
            default -> throw new IllegalArgumentException(type.toString());
        };
    }

    private long whole() {
        return switch (below(4)) {
            case 0 -> EDGES[below(EDGES.length)];
            case 1 -> random.nextLong() >> below(Long.SIZE);
            default -> below(13) - 5L;
        };
    }

    private double fraction() {
        return switch (below(4)) {
            case 0 -> SPECIAL[below(SPECIAL.length)];
            case 1 -> random.nextGaussian() * Math.pow(10, below(24) - 8);
            case 2 -> (below(20_000) - 10_000) / 1000.0;
            default -> (double) whole();
        };
    }

    private BigDecimal decimal(HiveType type) {
        BigInteger limit = BigInteger.TEN.pow(below(3) == 0 ? type.size() : 1 + below(type.size()));
        BigInteger digits = below(4) == 0
                ? limit.subtract(BigInteger.valueOf(1L + below(6)))
                : new BigInteger(130, random).mod(limit);
        return new BigDecimal(random.nextBoolean() ? digits : digits.negate(), type.scale());
    }

    private LocalDateTime moment() {
        int year = pick(List.of(
                1, 999, 1582, 1899, 1900, 1969, 1970, 1988, 1991, 1992, 2000, 2015, 2016, 2024, 2100, 9998, 9999));
        return LocalDate.ofYearDay(year, pick(List.of(1, 59, 60, 105, 365, 1 + below(365))))
                .atStartOfDay()
                .plusSeconds(pick(List.of(0, 86_399, below(86_400))));
    }

    private String text() {
        return switch (below(8)) {
            case 0 ->
                below(2) == 0
                        ? pick(NUMBERS)
                        : BigDecimal.valueOf(whole(), below(4) * below(4)).toPlainString();
            case 1, 2 -> dateText();
            case 3 ->
                Stream.generate(() -> pick(List.of("\"a\"", "\"b\"", "\"A\"", "\"\\u0061\""))
                                + pick(List.of(":", " : "))
                                + pick(JSON_VALUES))
                        .limit(below(3) + 1L)
                        .collect(joining(",", "{", pick(List.of("}", "}", "}", ",}", "} x"))));
            default -> Stream.generate(() -> pick(PIECES)).limit(below(7)).collect(joining());
        };
    }

    private String dateText() {
        String standard =
                moment().toInstant(ZoneOffset.UTC).toString().replace('T', ' ').replace("Z", "");
        return switch (below(12)) {
            case 0, 1 -> standard.substring(0, 10);
            case 2 -> standard.substring(0, 10).replace("-", "");
            case 3 -> standard.replaceAll("\\D", "");
            case 4 -> standard.substring(0, 13).replace('-', '/');
            case 5 -> standard + pick(List.of(".5", "Z", " ", "x"));
            case 6, 7 -> {
                char[] damaged = standard.toCharArray();
                damaged[below(damaged.length)] = "0239T ".charAt(below(6));
                yield new String(damaged);
            }
            default -> standard;
        };
    }

    private String cut(HiveType type) {
        return text().codePoints()
                .limit(type.size())
                .mapToObj(Character::toString)
                .collect(joining());
    }

    private Map<Object, Object> map(HiveType type) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        for (int i = below(4); i > 0; i--) {
            entries.put(value(type.parts().get(0)), value(type.parts().get(1)));
        }
        return entries;
    }
}
