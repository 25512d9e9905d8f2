package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a query's rows go.
 *
 * @param fixedKeys the values of the first partition columns; the other ones are dynamic
 * @param columns the table's column that each of the query's fills
 */
public record WriteTarget(
        Span span, StoredTable table, List<String> fixedKeys, List<StoredColumn> columns, boolean overwrite) {
    /** With every column that has no fixed value filled in its declared order. */
    public static WriteTarget of(Span span, StoredTable table, List<String> fixedKeys, boolean overwrite) {
        List<StoredColumn> columns = Stream.concat(
                        table.columns().stream(),
                        table.partitionColumns().stream().skip(fixedKeys.size()))
                .toList();
        return new WriteTarget(span, table, fixedKeys, columns, overwrite);
    }

    List<StoredColumn> dynamicColumns() {
        return table.partitionColumns()
                .subList(fixedKeys.size(), table.partitionColumns().size());
    }

    public List<HiveType> types() {
        return columns.stream().map(column -> HiveType.parse(column.type())).toList();
    }

    /** Of the query's columns, or -1 if the query does not fill it. */
    int indexOf(String column) {
        return StoredColumn.names(columns).indexOf(column);
    }

    WriteTarget filling(List<StoredColumn> listed) {
        return new WriteTarget(span, table, fixedKeys, listed, overwrite);
    }
}
