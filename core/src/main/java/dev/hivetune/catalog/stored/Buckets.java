package dev.hivetune.catalog.stored;

import java.util.List;
import java.util.function.UnaryOperator;

/** CLUSTERED BY … SORTED BY … INTO … BUCKETS. */
public record Buckets(List<String> columns, List<Order> sortedBy, int count) {
    public record Order(String column, boolean descending) {}

    public Buckets renamed(UnaryOperator<String> rename) {
        List<Order> order = sortedBy.stream()
                .map(key -> new Order(rename.apply(key.column()), key.descending()))
                .toList();
        return new Buckets(columns.stream().map(rename).toList(), order, count);
    }
}
