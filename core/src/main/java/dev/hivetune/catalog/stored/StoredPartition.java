package dev.hivetune.catalog.stored;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One partition.
 *
 * @param values one for each partition column, as text and not escaped
 * @param layout present where it is not the table's, as after an ALTER TABLE without CASCADE
 */
public record StoredPartition(List<String> values, Location location, Optional<FileLayout> layout) {
    public StoredPartition {
        values = List.copyOf(values);
    }

    /** A new map, in the partitions' order. */
    public static Map<List<String>, StoredPartition> byValues(Collection<StoredPartition> partitions) {
        Map<List<String>, StoredPartition> index = new LinkedHashMap<>();
        partitions.forEach(partition -> index.put(partition.values(), partition));
        return index;
    }
}
