package dev.hivetune.catalog.stored;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How rows lie in files: the columns, and the Hadoop and Hive classes that read and write them. */
public record FileLayout(
        List<StoredColumn> columns,
        String serde,
        Map<String, String> serdeProperties,
        String inputFormat,
        String outputFormat) {

    public FileLayout {
        columns = List.copyOf(columns);
        serdeProperties = Collections.unmodifiableMap(new TreeMap<>(serdeProperties));
    }

    public FileLayout withColumns(List<StoredColumn> changed) {
        return new FileLayout(changed, serde, serdeProperties, inputFormat, outputFormat);
    }

    public FileLayout withSerde(String changed, Map<String, String> properties) {
        return new FileLayout(columns, changed, properties, inputFormat, outputFormat);
    }
}
