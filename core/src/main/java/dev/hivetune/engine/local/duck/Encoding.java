package dev.hivetune.engine.local.duck;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How each Hive type is held in DuckDB. Equal values have equal encodings, and encodings sort as Hive sorts the values.
 *
 * <ul>
 *   <li>A char is held without its padding, and binary as upper-case hexadecimal text.
 *   <li>Timestamps and day-time intervals are nanoseconds, since no DuckDB timestamp has both those and the year 9999.
 *   <li>A map is a list of {@code (f0, f1)} structs, since Hive's maps have an order and may have a NULL key.
 *   <li>A struct's fields are called {@code f0}, {@code f1} and so on. A union is a struct whose first field is the tag.
 * </ul>
 *
 * Java reads and writes no nested vectors, so a complex value crosses in its <em>wire</em> form: JSON in which every
 * leaf is a string. For every other type the wire form is the stored form.
 */
public final class Encoding {
    private Encoding() {}

    public static String storedType(HiveType type) {
        return nested(type, Encoding::wireType);
    }

    static String wireType(HiveType type) {
        return switch (type.kind()) {
            case VOID, INT, INTERVAL_YEAR_MONTH -> "INTEGER";
            case BOOLEAN, TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, DATE ->
                type.kind().name();
            case DECIMAL -> "DECIMAL(" + type.size() + "," + type.scale() + ")";
            case TIMESTAMP, TIMESTAMPLOCALTZ, INTERVAL_DAY_TIME -> "HUGEINT";
            case STRING, VARCHAR, CHAR, BINARY, ARRAY, MAP, STRUCT, UNIONTYPE -> "VARCHAR";
        };
    }

    /** SQL for the wire form of a stored value. */
    public static String toWire(HiveType type, String stored) {
        return type.isComplex()
                ? "CAST(to_json(CAST(" + stored + " AS " + nested(type, leaf -> "VARCHAR") + ")) AS VARCHAR)"
                : stored;
    }

    /** SQL for the stored form of a value on the wire. */
    public static String fromWire(HiveType type, String wire) {
        return type.isComplex()
                ? "CAST(from_json(" + wire + ", '" + jsonShape(type) + "') AS " + storedType(type) + ")"
                : wire;
    }

    /** SQL for a plain value, of exactly the stored type. */
    public static String literal(HiveType type, @Nullable Object value) {
        if (value == null) {
            return "CAST(NULL AS " + storedType(type) + ")";
        }
        if (type.isComplex()) {
            return fromWire(type, string(WireText.format(type, value)));
        }
        String text = WireText.format(type, value);
        if (type.is(HiveType.Kind.BOOLEAN) || (value instanceof Integer number && number >= 0)) {
            return text;
        }
        return wireType(type).equals("VARCHAR") ? string(text) : "CAST('" + text + "' AS " + wireType(type) + ")";
    }

    /** A string literal. SQL text cannot hold the character 0. */
    public static String string(String text) {
        String quoted = "'" + text.replace("'", "''") + "'";
        return text.indexOf(0) < 0 ? quoted : "(" + quoted.replace("\0", "' || chr(0) || '") + ")";
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** The fields of the DuckDB struct that holds a struct, a union or one entry of a map. */
    static List<HiveType> fields(HiveType type) {
        return type.is(HiveType.Kind.UNIONTYPE)
                ? Stream.concat(Stream.of(HiveType.INT), type.parts().stream()).toList()
                : type.parts();
    }

    private static String nested(HiveType type, Function<HiveType, String> leaf) {
        if (!type.isComplex()) {
            return leaf.apply(type);
        }
        if (type.is(HiveType.Kind.ARRAY)) {
            return nested(type.parts().get(0), leaf) + "[]";
        }
        List<HiveType> fields = fields(type);
        return IntStream.range(0, fields.size())
                .mapToObj(i -> "f" + i + " " + nested(fields.get(i), leaf))
                .collect(joining(", ", "STRUCT(", type.is(HiveType.Kind.MAP) ? ")[]" : ")"));
    }

    private static String jsonShape(HiveType type) {
        if (!type.isComplex()) {
            return "\"VARCHAR\"";
        }
        if (type.is(HiveType.Kind.ARRAY)) {
            return "[" + jsonShape(type.parts().get(0)) + "]";
        }
        List<HiveType> fields = fields(type);
        String struct = IntStream.range(0, fields.size())
                .mapToObj(i -> "\"f" + i + "\":" + jsonShape(fields.get(i)))
                .collect(joining(",", "{", "}"));
        return type.is(HiveType.Kind.MAP) ? "[" + struct + "]" : struct;
    }
}
