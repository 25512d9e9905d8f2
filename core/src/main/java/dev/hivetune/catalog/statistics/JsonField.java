package dev.hivetune.catalog.statistics;

import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A value in a statistics file, which knows its path so that an error can say where it is. */
record JsonField(String path, JsonElement value) {
    private static final Pattern PLACE = Pattern.compile("line \\d+ column \\d+");

    static JsonField parse(String text) {
        try {
            return new JsonField("", JsonParser.parseString(text));
        } catch (JsonParseException e) {
            Matcher place = PLACE.matcher(String.valueOf(e.getMessage()));
            throw new IllegalArgumentException("it is not JSON" + (place.find() ? " at " + place.group() : ""), e);
        }
    }

    Optional<JsonField> find(String key) {
        if (!(value instanceof JsonObject object)) {
            throw invalid("a JSON object");
        }
        return Optional.ofNullable(object.get(key)).map(member -> new JsonField(pathOf(key), member));
    }

    JsonField get(String key) {
        return find(key).orElseThrow(() -> new IllegalArgumentException(pathOf(key) + " is missing"));
    }

    <T> List<T> list(Function<JsonField, T> reader) {
        if (!(value instanceof JsonArray array)) {
            throw invalid("a list");
        }
        return IntStream.range(0, array.size())
                .mapToObj(i -> reader.apply(new JsonField(path + "[" + i + "]", array.get(i))))
                .toList();
    }

    <T> List<T> listOrNone(String key, Function<JsonField, T> reader) {
        return find(key).map(field -> field.list(reader)).orElse(List.of());
    }

    OptionalLong countOrNone(String key) {
        return find(key).stream().mapToLong(JsonField::count).findFirst();
    }

    /** An object whose members are all strings. */
    Map<String, String> texts() {
        if (!(value instanceof JsonObject object)) {
            throw invalid("a JSON object");
        }
        return object.keySet().stream().collect(toMap(key -> key, key -> get(key).text()));
    }

    boolean isTrue() {
        if (value instanceof JsonPrimitive primitive && primitive.isBoolean()) {
            return primitive.getAsBoolean();
        }
        throw invalid("true or false");
    }

    String text() {
        if (value instanceof JsonPrimitive primitive && primitive.isString()) {
            return primitive.getAsString();
        }
        throw invalid("a string");
    }

    String name() {
        return text().toLowerCase(Locale.ROOT);
    }

    double amount() {
        if (value instanceof JsonPrimitive primitive
                && primitive.isNumber()
                && primitive.getAsDouble() >= 0
                && primitive.getAsDouble() < Long.MAX_VALUE) {
            return primitive.getAsDouble();
        }
        throw invalid("a number that is not negative");
    }

    long count() {
        if (amount() != Math.rint(amount())) {
            throw invalid("a whole number");
        }
        return (long) amount();
    }

    double share() {
        if (amount() > 1) {
            throw invalid("between 0 and 1");
        }
        return amount();
    }

    IllegalArgumentException invalid(String expected) {
        return new IllegalArgumentException((path.isEmpty() ? "its content" : path) + " must be " + expected);
    }

    private String pathOf(String key) {
        return path.isEmpty() ? key : path + "." + key;
    }
}
