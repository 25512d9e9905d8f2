package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;

import dev.hivetune.hive.HiveType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works back from a condition to values that meet it, where trying one value for one cell would not: the columns of a
 * concatenation, an entry of a map, a field of a struct or an element of an array.
 */
record Inversion(Map<Variable, @Nullable Object> values) {
    private static final Set<String> PASS_A_VALUE_ON = Set.of("coalesce", "nvl", "aggregate");

    /** Sets of changes that may make the condition true. */
    Stream<Map<Variable, Object>> toMeet(Node condition) {
        List<Node> operands = condition.operands;
        if (condition.function.equals("array_contains")) {
            return Stream.ofNullable(operands.get(1).value(values))
                    .map(element -> toGive(operands.get(0), List.of(element)));
        }
        return operands.stream()
                .filter(Inversion::isComposite)
                .limit(2)
                .flatMap(subject -> Stream.concat(
                                operands.stream()
                                        .filter(other -> !other.equals(subject))
                                        .limit(3)
                                        .flatMap(other -> withNeighbours(other.value(values))),
                                Stream.of("1"))
                        .map(wanted -> toGive(subject, wanted)));
    }

    /** For a comparison that leaves its bound out. */
    private static Stream<Object> withNeighbours(@Nullable Object value) {
        return value == null
                ? Stream.empty()
                : Stream.of(value, Values.nextTo(value.toString(), 1), Values.nextTo(value.toString(), -1));
    }

    private static boolean isComposite(Node node) {
        return Set.of("concat", "concat_ws", "index", "field").contains(node.function)
                || (passesOn(node) && isComposite(node.operands.get(0)));
    }

    private static boolean passesOn(Node node) {
        return PASS_A_VALUE_ON.contains(node.function) || node.function.startsWith("cast to");
    }

    /** Empty where there is no way back. */
    private Map<Variable, Object> toGive(Node node, Object wanted) {
        List<Node> operands = node.operands;
        if (node.function.equals("cell") && node.variables.get(0) instanceof Variable.Cell cell) {
            Object value = converted(wanted, cell.type());
            return value != null && cell.table.allows(cell.column, value) ? Map.of(cell, value) : Map.of();
        }
        return switch (node.function) {
            case "index" -> withEntry(operands.get(0), operands.get(1).value(values), wanted);
            case "field" ->
                withField(
                        operands.get(0),
                        (Integer) requireNonNull(operands.get(1).value(values)),
                        wanted);
            case "concat" -> inPieces(operands, wanted.toString(), "");
            case "concat_ws" ->
                inPieces(
                        operands.subList(1, operands.size()),
                        wanted.toString(),
                        String.valueOf(operands.get(0).value(values)));
            default -> passesOn(node) ? toGive(operands.get(0), wanted) : Map.of();
        };
    }

    private Map<Variable, Object> withEntry(Node map, @Nullable Object key, Object wanted) {
        if (key == null || !(map.value(values) instanceof Map<?, ?> old)) {
            return Map.of();
        }
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>(old);
        entries.put(key, wanted);
        return toGive(map, entries);
    }

    private Map<Variable, Object> withField(Node struct, int position, Object wanted) {
        if (!(struct.value(values) instanceof List<?> old) || position >= old.size()) {
            return Map.of();
        }
        List<@Nullable Object> fields = new ArrayList<>(old);
        fields.set(position, wanted);
        return toGive(struct, fields);
    }

    /** A piece ends at the next separator or constant. With neither, a date is cut after four digits and then after each two. */
    private Map<Variable, Object> inPieces(List<Node> pieces, String text, String separator) {
        Map<Variable, Object> changes = new HashMap<>();
        int start = 0;
        for (int i = 0; i < pieces.size() && start < text.length(); i++) {
            int end;
            if (pieces.get(i).isConstant()) {
                end = start + String.valueOf(pieces.get(i).value(values)).length();
            } else if (i == pieces.size() - 1) {
                end = text.length();
            } else {
                String next = separator
                        + (pieces.get(i + 1).isConstant() ? pieces.get(i + 1).value(values) : "");
                end = next.isEmpty()
                        ? start + (start == 0 && text.matches("\\d{6,}") ? 4 : 2)
                        : text.indexOf(next, start);
            }
            if (end < start || end > text.length()) {
                return Map.of();
            }
            changes.putAll(toGive(pieces.get(i), text.substring(start, end)));
            start = end + separator.length();
        }
        return changes;
    }

    private static @Nullable Object converted(@Nullable Object value, HiveType type) {
        List<HiveType> parts = type.parts();
        if (type.is(HiveType.Kind.MAP) && value instanceof Map<?, ?> entries) {
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            entries.forEach((key, entry) -> map.put(key, converted(entry, parts.get(1))));
            return map;
        } else if (value instanceof List<?> items
                && (type.is(HiveType.Kind.ARRAY) || (type.is(HiveType.Kind.STRUCT) && items.size() == parts.size()))) {
            List<@Nullable Object> list = new ArrayList<>();
            items.forEach(item -> list.add(converted(item, parts.get(type.is(HiveType.Kind.ARRAY) ? 0 : list.size()))));
            return list;
        }
        return value instanceof byte[] ? value : Values.convert(value, type);
    }
}
