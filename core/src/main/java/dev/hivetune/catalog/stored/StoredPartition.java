package dev.hivetune.catalog.stored;

import java.util.List;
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
}
