package dev.hivetune.verify;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import dev.hivetune.syntax.tree.Expression.Literal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Values as HiveQL. */
final class HiveLiterals {
    private HiveLiterals() {}

    /** A value for a column of its type, which INSERT converts it to. */
    static String value(HiveType type, @Nullable Object value) {
        if (type.isComplex()) {
            return typed(type, value);
        }
        if (value == null) {
            return "NULL";
        }
        String text = HiveValues.text(type, value);
        return type.isNumeric() || type.is(HiveType.Kind.BOOLEAN) ? text : Literal.quoted(text);
    }

    /** Of exactly the type. Hive has no literal for an empty or NULL collection, nor a cast to one. */
    static String typed(HiveType type, @Nullable Object value) {
        if (!type.isComplex()) {
            return "CAST(" + value(type, value) + " AS " + type + ")";
        }
        List<HiveType> parts = type.parts();
        if (value == null) {
            Object blank = type.is(HiveType.Kind.MAP)
                    ? Collections.singletonMap(null, null)
                    : Collections.nCopies(parts.size(), null);
            return "if(false, " + typed(type, blank) + ", NULL)";
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> typed(parts.get(0), entry.getKey()) + ", " + typed(parts.get(1), entry.getValue()))
                    .collect(joining(", ", "map(", ")"));
        }
        List<?> items = (List<?>) value;
        if (type.is(HiveType.Kind.ARRAY)) {
            return items.stream().map(item -> typed(parts.get(0), item)).collect(joining(", ", "array(", ")"));
        }
        return IntStream.range(0, parts.size())
                .mapToObj(i -> Literal.quoted(type.names().get(i)) + ", " + typed(parts.get(i), items.get(i)))
                .collect(joining(", ", "named_struct(", ")"));
    }
}
