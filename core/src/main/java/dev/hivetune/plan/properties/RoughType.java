package dev.hivetune.plan.properties;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A type, as closely as it can be told without loading Hive's functions.
 *
 * @param number the name of an integer or floating-point type, where it is known
 * @param parts a struct's fields by name, or the keys and elements of a map or an array
 */
public record RoughType(Family family, Optional<String> number, Map<String, RoughType> parts) {
    /** From the narrowest to the widest, as far as one converts to another. */
    public enum Family {
        NULL,
        /** A boolean or an interval, or a string that nobody computes with. */
        OTHER,
        BINARY,
        INTEGER,
        DECIMAL,
        DATE,
        TIMESTAMP,
        TEXT,
        UNKNOWN,
        FLOATING,
        COMPLEX
    }

    static final RoughType UNKNOWN = of(Family.UNKNOWN);
    static final RoughType INT = parse("int");
    static final RoughType BIGINT = parse("bigint");
    static final RoughType DOUBLE = parse("double");

    private static final List<String> INTEGERS = List.of("tinyint", "smallint", "int", "bigint");
    private static final String ELEMENT = "[]";
    private static final String KEY = "[key]";

    static RoughType of(Family family) {
        return new RoughType(family, Optional.empty(), Map.of());
    }

    static RoughType complex(Map<String, RoughType> parts) {
        return new RoughType(Family.COMPLEX, Optional.empty(), parts);
    }

    static RoughType arrayOf(RoughType element) {
        return complex(Map.of(ELEMENT, element));
    }

    static RoughType mapOf(RoughType key, RoughType element) {
        return complex(Map.of(KEY, key, ELEMENT, element));
    }

    /** From the spelling of Hive's metastore. */
    public static RoughType parse(String type) {
        String name = type.split("[<( ]", 2)[0];
        List<String> inner =
                type.endsWith(">") ? split(type.substring(name.length() + 1, type.length() - 1)) : List.of();
        return switch (name) {
            case "tinyint", "smallint", "int", "bigint" -> new RoughType(Family.INTEGER, Optional.of(name), Map.of());
            case "decimal" -> of(Family.DECIMAL);
            case "float", "double" -> new RoughType(Family.FLOATING, Optional.of(name), Map.of());
            case "string", "char", "varchar" -> of(Family.TEXT);
            case "date" -> of(Family.DATE);
            case "timestamp" -> of(Family.TIMESTAMP);
            case "boolean" -> of(Family.OTHER);
            case "binary" -> of(Family.BINARY);
            case "array" -> inner.size() == 1 ? arrayOf(parse(inner.get(0))) : UNKNOWN;
            case "map" -> inner.size() == 2 ? mapOf(parse(inner.get(0)), parse(inner.get(1))) : UNKNOWN;
            case "struct" -> structOf(inner);
            default -> UNKNOWN;
        };
    }

    private static RoughType structOf(List<String> fields) {
        Map<String, RoughType> parts = new HashMap<>();
        for (String field : fields) {
            int colon = field.indexOf(':');
            parts.put(field.substring(0, Math.max(0, colon)).replace("`", ""), parse(field.substring(colon + 1)));
        }
        return complex(parts);
    }

    /** At the commas that are inside no brackets. */
    private static List<String> split(String list) {
        List<String> items = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < list.length(); i++) {
            char next = list.charAt(i);
            depth += next == '<' || next == '(' ? 1 : next == '>' || next == ')' ? -1 : 0;
            if (next == ',' && depth == 0) {
                items.add(list.substring(start, i));
                start = i + 1;
            }
        }
        items.add(list.substring(start));
        return items;
    }

    /** A type that {@link #parse} reads as much the same, or empty. */
    public Optional<String> spelling() {
        return switch (family) {
            case INTEGER -> number;
            case FLOATING -> number.or(() -> Optional.of("double"));
            case DECIMAL, DATE, TIMESTAMP, BINARY -> Optional.of(family.name().toLowerCase(Locale.ROOT));
            case TEXT -> Optional.of("string");
            case COMPLEX ->
                Optional.of(parts.entrySet().stream()
                        .map(part ->
                                part.getKey() + ":" + part.getValue().spelling().orElse("unknown"))
                        .sorted()
                        .collect(joining(",", "struct<", ">")));
            case NULL, OTHER, UNKNOWN -> Optional.empty();
        };
    }

    public boolean is(Family other) {
        return family == other;
    }

    /** Whether it, or any part of it, is of that family. */
    public boolean holds(Family other) {
        return family == other || parts.values().stream().anyMatch(part -> part.holds(other));
    }

    /** Whether it, or any part of it, is an array or a map. */
    public boolean holdsCollection() {
        return parts.containsKey(ELEMENT) || parts.values().stream().anyMatch(RoughType::holdsCollection);
    }

    RoughType field(String name) {
        return parts.getOrDefault(name, UNKNOWN);
    }

    RoughType element() {
        return field(ELEMENT);
    }

    RoughType key() {
        return field(KEY);
    }

    /** The type of a value that is one or the other, as in the branches of a CASE or a UNION. */
    RoughType or(RoughType other) {
        Map<String, RoughType> both = new HashMap<>(parts);
        other.parts.forEach((name, part) -> both.merge(name, part, RoughType::or));
        RoughType wider = family.compareTo(other.family) >= 0 ? this : other;
        return new RoughType(wider.family, family == other.family ? widerNumber(other) : wider.number, both);
    }

    private Optional<String> widerNumber(RoughType other) {
        List<String> known =
                Stream.concat(number.stream(), other.number.stream()).toList();
        return Stream.of("double", "bigint")
                .filter(known::contains)
                .findFirst()
                .or(() -> known.size() == 2
                        ? known.stream().max(Comparator.comparingInt(INTEGERS::indexOf))
                        : Optional.empty());
    }
}
