package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Optional;

/** Where an INSERT writes. */
public sealed interface Destination {
    Span span();

    record IntoTable(
            Span span,
            QualifiedName table,
            boolean overwrite,
            Optional<PartitionSpec> partition,
            boolean ifNotExists,
            List<Name> columns)
            implements Destination {
        /** The columns to which the PARTITION clause gives a value. */
        public List<String> staticPartitionKeys() {
            return partitionKeys(true);
        }

        /** The columns that the PARTITION clause names without a value. */
        public List<String> dynamicPartitionKeys() {
            return partitionKeys(false);
        }

        private List<String> partitionKeys(boolean hasValue) {
            return partition.stream()
                    .flatMap(spec -> spec.entries().stream())
                    .filter(entry -> entry.value().isPresent() == hasValue)
                    .map(entry -> entry.column().key())
                    .toList();
        }
    }

    record IntoDirectory(Span span, boolean local, String path, StorageFormat format) implements Destination {}
}
