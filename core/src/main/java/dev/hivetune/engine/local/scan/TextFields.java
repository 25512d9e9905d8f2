package dev.hivetune.engine.local.scan;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.DelimitedText;
import dev.hivetune.hive.format.TableFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Converts a field's text to its type: natively if it has the usual spelling, and otherwise by Hive's SerDe. */
final class TextFields {
    private static final String DATE = "[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}";
    private static final String TIMESTAMP = DATE + " ([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\\.[0-9]{1,6})?";
    private static final String FLOATING = "-?[0-9]{1,20}(\\.[0-9]{1,20})?([eE][-+]?[0-9])?";

    private record Parser(TableFormat format, HiveType type) {}

    private final DuckSession duck;
    private final Map<Parser, String> functions = new HashMap<>();

    TextFields(DuckSession duck) {
        this.duck = duck;
    }

    /** The functions last for one statement. */
    void release() {
        functions.clear();
    }

    String read(String field, HiveType type, TableFormat format) {
        if (type.is(HiveType.Kind.STRING)) {
            return field;
        }
        String byHive = Encoding.fromWire(
                type, functions.computeIfAbsent(new Parser(format, type), this::define) + "(" + field + ")");
        String value = usualSpelling(field, type, format)
                .map(quick -> "coalesce(" + quick + ", " + byHive + ")")
                .orElse(byHive);
        return "CASE WHEN " + field + (type.isNumeric() ? " <> ''" : " IS NOT NULL") + " THEN " + value + " END";
    }

    /** SQL that gives the value, or NULL where only Hive can tell. */
    private static Optional<String> usualSpelling(String field, HiveType type, TableFormat format) {
        String cast = "TRY_CAST(" + field + " AS " + Encoding.storedType(type) + ")";
        return switch (type.kind()) {
            case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> when("CAST(" + cast + " AS VARCHAR) = " + field, cast);
            case FLOAT, DOUBLE -> when(matches(field, FLOATING), cast);
            case DECIMAL ->
                when(
                        matches(field, "-?[0-9]+" + (type.scale() == 0 ? "" : "(\\.[0-9]{1," + type.scale() + "})?")),
                        cast);
            case DATE -> when(matches(field, DATE), cast);
            case TIMESTAMP ->
                when(
                                matches(field, TIMESTAMP),
                                "CAST(epoch_us(TRY_CAST(" + field + " AS TIMESTAMP)) AS HUGEINT) * 1000")
                        .filter(unused -> format.property("timestamp.formats").isEmpty());
            case VARCHAR -> when("length(" + field + ") <= " + type.size(), field);
            case CHAR -> when("length(" + field + ") <= " + type.size(), "rtrim(" + field + ", ' ')");
            default -> Optional.empty();
        };
    }

    private static Optional<String> when(String condition, String value) {
        return Optional.of("CASE WHEN " + condition + " THEN " + value + " END");
    }

    private static String matches(String field, String pattern) {
        return "regexp_full_match(" + field + ", '" + pattern + "')";
    }

    private String define(Parser parser) {
        return duck.define("hive_field", List.of(HiveType.STRING), parser.type(), true, () -> {
            Function<String, @Nullable Object> parse = DelimitedText.parser(parser.format(), parser.type());
            return arguments -> arguments[0] instanceof String text ? parse.apply(text) : null;
        });
    }
}
