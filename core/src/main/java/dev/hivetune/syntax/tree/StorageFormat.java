package dev.hivetune.syntax.tree;

import java.util.Map;
import java.util.Optional;

/**
 * ROW FORMAT, STORED AS and STORED BY. The parts of ROW FORMAT DELIMITED are among {@code serdeProperties}, under
 * Hive's names for them.
 */
public record StorageFormat(
        Optional<String> serde,
        Map<String, String> serdeProperties,
        boolean delimited,
        Optional<FileFormat> file,
        Optional<String> handler) {
    public sealed interface FileFormat {}

    /** {@code STORED AS ORC}. */
    public record NamedFormat(Name name) implements FileFormat {}

    public record FormatClasses(String input, String output, Optional<String> serde) implements FileFormat {}
}
