package dev.hivetune.sandbox;

import dev.hivetune.hive.HiveType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Rows on the engine: a query that yields them in columns named by {@link #column}, and what the user calls those. */
public record RowSet(String query, List<String> labels, List<HiveType> types) {

    public static String column(int index) {
        return "c" + (index + 1);
    }

    public static List<String> columns(int count) {
        return IntStream.range(0, count).mapToObj(RowSet::column).toList();
    }

    static RowSet of(Layer layer, TableShape shape, List<String> labels) {
        return new RowSet(layer.select(shape, columns(labels.size()), Optional.empty()), labels, shape.types());
    }
}
