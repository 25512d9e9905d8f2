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
            implements Destination {}

    record IntoDirectory(Span span, boolean local, String path, StorageFormat format) implements Destination {}
}
