package dev.hivetune.verify.table;

import dev.hivetune.catalog.TableName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table that holds rows before the scripts start, with what its DDL promises. Columns are given by position. */
public record InputTable(
        TableName name,
        RowType shape,
        Set<Integer> notNull,
        List<List<Integer>> uniqueKeys,
        List<ForeignKey> foreignKeys) {
    public record ForeignKey(List<Integer> columns, TableName parent, List<Integer> referenced) {}

    /** Hive keeps neither NULL nor the empty string as a partition's value. */
    public boolean allows(int column, @Nullable Object value) {
        if (shape.isPartitionKey(column)) {
            return value != null && !value.equals("");
        }
        return value != null || !notNull.contains(column);
    }
}
