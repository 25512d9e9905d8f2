package dev.hivetune.catalog.stored;

import dev.hivetune.catalog.TableName;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A view.
 *
 * @param database the one that the query's unqualified names mean
 * @param inputs the columns that each table read had when the view was made, which are what a star in it means
 */
public record StoredView(
        TableName name,
        List<StoredColumn> columns,
        String query,
        String database,
        Map<String, List<String>> inputs,
        Map<String, String> properties) {

    public StoredView {
        columns = List.copyOf(columns);
        inputs = Collections.unmodifiableMap(new TreeMap<>(inputs));
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
    }

    public StoredView withProperties(Map<String, String> changed) {
        return new StoredView(name, columns, query, database, inputs, changed);
    }
}
