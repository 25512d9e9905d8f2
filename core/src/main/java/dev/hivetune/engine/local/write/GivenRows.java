package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.plan.Refusal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Rows of Java objects as a query. */
final class GivenRows {
    private GivenRows() {}

    static CompiledQuery query(DuckSession duck, WriteTarget target, List<? extends List<?>> rows) {
        List<HiveType> types = target.types();
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (int number = 1; number <= rows.size(); number++) {
            try {
                values.add(fields(types, rows.get(number - 1)));
            } catch (IllegalArgumentException e) {
                throw new Refusal(target.span(), "row " + number + ": " + e.getMessage());
            }
        }
        return new CompiledQuery(
                "SELECT * FROM " + duck.relation(types, values, column -> "c" + column),
                StoredColumn.names(target.columns()),
                types,
                List.of());
    }

    private static List<@Nullable Object> fields(List<HiveType> types, List<?> given) {
        if (given.size() != types.size()) {
            throw new IllegalArgumentException(given + " has " + given.size() + " values, not " + types.size());
        }
        List<@Nullable Object> fields = new ArrayList<>();
        given.forEach(value -> fields.add(plain(types.get(fields.size()), value)));
        return fields;
    }

    private static @Nullable Object plain(HiveType type, @Nullable Object given) {
        if (given == null
                || (type.is(HiveType.Kind.BINARY) && given instanceof byte[])
                || (type.is(HiveType.Kind.TIMESTAMP) && given instanceof LocalDateTime)) {
            return given;
        }
        if (given instanceof List<?> list && (type.is(HiveType.Kind.ARRAY) || type.is(HiveType.Kind.STRUCT))) {
            return fields(
                    type.is(HiveType.Kind.ARRAY)
                            ? Collections.nCopies(list.size(), type.parts().get(0))
                            : type.parts(),
                    list);
        }
        if (given instanceof Map<?, ?> map && type.is(HiveType.Kind.MAP)) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, value) -> entries.put(
                    plain(type.parts().get(0), key), plain(type.parts().get(1), value)));
            return entries;
        }
        String text = given.toString();
        // Hive would take any other text for true.
        boolean readable = !type.isComplex() && (!type.is(HiveType.Kind.BOOLEAN) || text.matches("(?i)true|false"));
        Object value = readable ? PartitionNames.parse(type, text) : null;
        if (value == null) {
            throw new IllegalArgumentException(text + " is not a value of type " + type);
        }
        return value;
    }
}
