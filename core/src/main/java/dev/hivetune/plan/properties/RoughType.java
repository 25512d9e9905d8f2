package dev.hivetune.plan.properties;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A type, as closely as it can be told without loading Hive's functions.
 *
 * @param parts a struct's fields by name, or the keys and elements of a map or an array
 */
public record RoughType(Family family, Map<String, RoughType> parts) {
    /** From the narrowest to the widest, as far as one converts to another. */
    public enum Family {
        NULL,
        /** A boolean, a binary or an interval, or what a function gives that is no other of these. */
        OTHER,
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

    private static final String ELEMENT = "[]";
    private static final String KEY = "[key]";

    static RoughType of(Family family) {
        return new RoughType(family, Map.of());
    }

    static RoughType arrayOf(RoughType element) {
        return new RoughType(Family.COMPLEX, Map.of(ELEMENT, element));
    }

    static RoughType mapOf(RoughType key, RoughType element) {
        return new RoughType(Family.COMPLEX, Map.of(KEY, key, ELEMENT, element));
    }

    /** From the spelling of Hive's metastore. */
    static RoughType parse(String type) {
        String name = type.split("[<( ]", 2)[0];
        List<String> inner =
                type.endsWith(">") ? split(type.substring(name.length() + 1, type.length() - 1)) : List.of();
        return switch (name) {
            case "tinyint", "smallint", "int", "bigint" -> of(Family.INTEGER);
            case "decimal" -> of(Family.DECIMAL);
            case "float", "double" -> of(Family.FLOATING);
            case "string", "char", "varchar" -> of(Family.TEXT);
            case "date" -> of(Family.DATE);
            case "timestamp" -> of(Family.TIMESTAMP);
            case "boolean", "binary" -> of(Family.OTHER);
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
        return new RoughType(Family.COMPLEX, parts);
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

    public boolean is(Family other) {
        return family == other;
    }

    /** Whether it, or any part of it, is of that family. */
    public boolean holds(Family other) {
        return family == other || parts.values().stream().anyMatch(part -> part.holds(other));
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
        return new RoughType(family.compareTo(other.family) >= 0 ? family : other.family, both);
    }
}
