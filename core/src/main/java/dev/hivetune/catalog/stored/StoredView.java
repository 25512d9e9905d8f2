package dev.hivetune.catalog.stored;

import dev.hivetune.catalog.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A view.
 *
 * @param database the one that the query's unqualified names mean
 * @param inputs the columns that each table read had when the view was made, which are what a star in it means
 * @param partitionColumns the last of the columns
 * @param partitions the values of each
 */
public record StoredView(
        TableName name,
        List<StoredColumn> columns,
        String query,
        String database,
        Map<String, List<String>> inputs,
        Map<String, String> properties,
        List<String> partitionColumns,
        List<List<String>> partitions) {

    /** An older catalog has nothing on partitions. */
    public StoredView {
        columns = List.copyOf(columns);
        inputs = Collections.unmodifiableMap(new TreeMap<>(inputs));
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
        partitionColumns = List.copyOf(Objects.requireNonNullElse(partitionColumns, List.of()));
        partitions = List.copyOf(Objects.requireNonNullElse(partitions, List.of()));
    }

    public StoredView withProperties(Map<String, String> changed) {
        return new StoredView(name, columns, query, database, inputs, changed, partitionColumns, partitions);
    }

    public StoredView withPartitions(List<List<String>> changed) {
        return new StoredView(name, columns, query, database, inputs, properties, partitionColumns, changed);
    }

    public StoredView named(TableName changed) {
        return new StoredView(changed, columns, query, database, inputs, properties, partitionColumns, partitions);
    }
}
