package dev.hivetune.verify.table;

import dev.hivetune.catalog.Table;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.typed.TypedQuery;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The columns of a table or a result. The last {@code partitionKeys} of them are partition keys. */
public record RowType(List<String> names, List<HiveType> types, int partitionKeys) {
    /** Throws {@link HiveFailure} for a type that Hive does not have. Every type must be known. */
    public static RowType of(Table table) {
        List<Table.Attribute> all = table.allColumns();
        return new RowType(
                all.stream().map(Table.Attribute::name).toList(),
                all.stream()
                        .map(column -> HiveType.parse(column.type().orElseThrow()))
                        .toList(),
                table.partitionColumns().size());
    }

    public static RowType of(TypedQuery query) {
        return new RowType(query.names(), query.result().types(), 0);
    }

    public Table asTable() {
        List<Table.Attribute> all = IntStream.range(0, size())
                .mapToObj(i -> new Table.Attribute(name(i), Optional.of(type(i).toString())))
                .toList();
        return new Table(
                all.subList(0, storedColumns()), all.subList(storedColumns(), size()), false, Optional.empty());
    }

    public int size() {
        return names.size();
    }

    public int storedColumns() {
        return size() - partitionKeys;
    }

    public boolean isPartitionKey(int column) {
        return column >= storedColumns();
    }

    public String name(int column) {
        return names.get(column);
    }

    public HiveType type(int column) {
        return types.get(column);
    }
}
