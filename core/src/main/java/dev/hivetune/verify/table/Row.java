package dev.hivetune.verify.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Plain values, as {@link HiveType.Kind} describes them. */
public record Row(List<@Nullable Object> cells) {
    public Row {
        cells = Collections.unmodifiableList(new ArrayList<>(cells));
    }

    public @Nullable Object get(int column) {
        return cells.get(column);
    }

    public Row with(int column, @Nullable Object value) {
        List<@Nullable Object> changed = new ArrayList<>(cells);
        changed.set(column, value);
        return new Row(changed);
    }

    /** Some cells as text, so that keys of different types compare. Empty if one of them is NULL. */
    public Optional<List<String>> key(List<Integer> columns) {
        return columns.stream().anyMatch(column -> get(column) == null)
                ? Optional.empty()
                : Optional.of(columns.stream()
                        .map(column -> String.valueOf(get(column)))
                        .toList());
    }
}
