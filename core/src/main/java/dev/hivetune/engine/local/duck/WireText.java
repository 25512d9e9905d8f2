package dev.hivetune.engine.local.duck;

import static java.util.Objects.requireNonNull;

import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import com.google.gson.stream.JsonWriter;
import dev.hivetune.hive.HiveType;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plain values as the text that DuckDB casts to and from their {@link Encoding}. Complex ones are JSON. */
final class WireText {
    private static final String BEFORE_YEAR_ONE = " (BC)";

    private WireText() {}

    static String format(HiveType type, Object value) {
        return switch (type.kind()) {
            case ARRAY, MAP, STRUCT, UNIONTYPE -> json(type, value);
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case BINARY -> HexFormat.of().withUpperCase().formatHex((byte[]) value);
            case DATE -> value.toString().replace("+", "");
            case TIMESTAMP, TIMESTAMPLOCALTZ, INTERVAL_DAY_TIME ->
                Nanoseconds.of(value).toString();
            default -> value.toString();
        };
    }

    static Object parse(HiveType type, String text) {
        return switch (type.kind()) {
            case ARRAY, MAP, STRUCT, UNIONTYPE -> fromJson(type, text);
            case BOOLEAN -> Boolean.valueOf(text);
            case TINYINT -> Byte.valueOf(text);
            case SMALLINT -> Short.valueOf(text);
            case VOID, INT, INTERVAL_YEAR_MONTH -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(inJavaSpelling(text));
            case DOUBLE -> Double.valueOf(inJavaSpelling(text));
            case DECIMAL -> new BigDecimal(text);
            case STRING, VARCHAR, CHAR -> text;
            case BINARY -> HexFormat.of().parseHex(text);
            case DATE -> date(text);
            case TIMESTAMP, TIMESTAMPLOCALTZ, INTERVAL_DAY_TIME -> Nanoseconds.as(type, new BigInteger(text));
        };
    }

    private static String inJavaSpelling(String number) {
        return number.replace("inf", "Infinity").replace("nan", "NaN");
    }

    private static LocalDate date(String text) {
        int dash = text.indexOf('-');
        int year = Integer.parseInt(text, 0, dash, 10);
        return LocalDate.of(
                text.endsWith(BEFORE_YEAR_ONE) ? 1 - year : year,
                Integer.parseInt(text, dash + 1, dash + 3, 10),
                Integer.parseInt(text, dash + 4, dash + 6, 10));
    }

    private static String json(HiveType type, Object value) {
        StringWriter text = new StringWriter();
        try {
            write(new JsonWriter(text), type, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonWriter json, HiveType type, @Nullable Object value) throws IOException {
        if (value == null) {
            json.nullValue();
        } else if (value instanceof Map<?, ?> map) {
            json.beginArray();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                writeFields(json, type, Arrays.asList(entry.getKey(), entry.getValue()));
            }
            json.endArray();
        } else if (type.is(HiveType.Kind.ARRAY)) {
            json.beginArray();
            for (Object element : (List<?>) value) {
                write(json, type.parts().get(0), element);
            }
            json.endArray();
        } else if (value instanceof List<?> fields) {
            writeFields(json, type, fields);
        } else {
            json.value(format(type, value));
        }
    }

    private static void writeFields(JsonWriter json, HiveType type, List<?> values) throws IOException {
        List<HiveType> fields = Encoding.fields(type);
        json.beginObject();
        for (int i = 0; i < fields.size(); i++) {
            write(json.name("f" + i), fields.get(i), values.get(i));
        }
        json.endObject();
    }

    private static Object fromJson(HiveType type, String text) {
        try {
            return requireNonNull(read(new JsonReader(new StringReader(text)), type));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static @Nullable Object read(JsonReader json, HiveType type) throws IOException {
        if (json.peek() == JsonToken.NULL) {
            json.nextNull();
            return null;
        }
        return switch (type.kind()) {
            case ARRAY -> readElements(json, type.parts().get(0));
            case MAP -> readEntries(json, type);
            case STRUCT, UNIONTYPE -> readFields(json, type);
            default -> parse(type, json.nextString());
        };
    }

    private static Object readElements(JsonReader json, HiveType element) throws IOException {
        List<@Nullable Object> elements = new ArrayList<>();
        json.beginArray();
        while (json.hasNext()) {
            elements.add(read(json, element));
        }
        json.endArray();
        return elements;
    }

    private static Object readEntries(JsonReader json, HiveType map) throws IOException {
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        json.beginArray();
        while (json.hasNext()) {
            List<@Nullable Object> entry = readFields(json, map);
            entries.put(entry.get(0), entry.get(1));
        }
        json.endArray();
        return entries;
    }

    private static List<@Nullable Object> readFields(JsonReader json, HiveType type) throws IOException {
        List<@Nullable Object> values = new ArrayList<>();
        json.beginObject();
        for (HiveType field : Encoding.fields(type)) {
            json.skipValue(); // The name: fields come in order.
            values.add(read(json, field));
        }
        json.endObject();
        return values;
    }
}
