package dev.hivetune.verify.job;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value as a test's cell has it: as beeline shows it, and in double quotes where that would be misread. */
final class CellText {
    static final String NULL = "NULL";

    private static final Pattern MISREAD = Pattern.compile("(?isU)|null|[\\s\"].*|.*\\s|.*[|\\p{Cc}\\p{Zl}\\p{Zp}].*");
    private static final Set<HiveType.Kind> ONLY_SHOWN = EnumSet.of(
            HiveType.Kind.VOID,
            HiveType.Kind.TIMESTAMPLOCALTZ,
            HiveType.Kind.INTERVAL_YEAR_MONTH,
            HiveType.Kind.INTERVAL_DAY_TIME,
            HiveType.Kind.UNIONTYPE);

    private CellText() {}

    static String of(HiveType type, @Nullable Object value) {
        return value == null ? NULL : of(HiveValues.text(type, value));
    }

    static String of(String text) {
        return MISREAD.matcher(text).matches() ? new JsonPrimitive(text).toString() : text;
    }

    /** If not, its values are compared by their text. */
    static boolean canRead(HiveType type) {
        return !ONLY_SHOWN.contains(type.kind()) && type.parts().stream().allMatch(CellText::canRead);
    }

    /** Empty if the type has no such value. Unlike a cast, it rounds and cuts nothing. */
    static Optional<Object> read(HiveType type, String text) {
        try {
            return Optional.of(valueOf(type, text));
        } catch (IllegalArgumentException
                | IllegalStateException
                | UnsupportedOperationException
                | ArithmeticException
                | DateTimeException
                | JsonParseException misfit) {
            return Optional.empty();
        }
    }

    private static Object valueOf(HiveType type, String text) {
        return switch (type.kind()) {
            case STRING -> text;
            case VARCHAR -> fitting(text, text.codePointCount(0, text.length()), type);
            case CHAR -> fitting(text.replaceAll(" +$", ""), text.codePointCount(0, text.length()), type);
            case BINARY -> text.getBytes(StandardCharsets.UTF_8);
            case BOOLEAN -> {
                require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
                yield Boolean.valueOf(text);
            }
            case TINYINT -> Byte.valueOf(text);
            case SMALLINT -> Short.valueOf(text);
            case INT -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case FLOAT -> Float.valueOf(text);
            case DOUBLE -> Double.valueOf(text);
            case DECIMAL -> {
                BigDecimal written = new BigDecimal(text);
                // An exponent of a billion would otherwise be written out.
                require(Math.abs(written.scale()) <= text.length() + type.size());
                BigDecimal number = written.setScale(type.scale());
                yield fitting(number, number.precision(), type);
            }
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP ->
                text.contains(":")
                        ? LocalDateTime.parse(text.replace(' ', 'T'))
                        : LocalDate.parse(text).atStartOfDay();
            default -> collection(type, JsonParser.parseString(text));
        };
    }

    private static Object collection(HiveType type, JsonElement json) {
        List<HiveType> parts = type.parts();
        if (type.is(HiveType.Kind.MAP)) {
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            json.getAsJsonObject()
                    .entrySet()
                    .forEach(entry ->
                            entries.put(valueOf(parts.get(0), entry.getKey()), part(parts.get(1), entry.getValue())));
            return entries;
        }
        List<@Nullable Object> items = new ArrayList<>();
        if (type.is(HiveType.Kind.ARRAY)) {
            json.getAsJsonArray().forEach(element -> items.add(part(parts.get(0), element)));
        } else {
            JsonObject fields = json.getAsJsonObject();
            require(type.is(HiveType.Kind.STRUCT) && type.names().containsAll(fields.keySet()));
            type.names()
                    .forEach(name ->
                            items.add(fields.has(name) ? part(parts.get(items.size()), fields.get(name)) : null));
        }
        return items;
    }

    private static @Nullable Object part(HiveType type, JsonElement json) {
        if (json.isJsonNull()) {
            return null;
        }
        return type.isComplex() ? collection(type, json) : valueOf(type, json.getAsString());
    }

    private static Object fitting(Object value, int size, HiveType type) {
        require(size <= type.size());
        return value;
    }

    private static void require(boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException();
        }
    }
}
