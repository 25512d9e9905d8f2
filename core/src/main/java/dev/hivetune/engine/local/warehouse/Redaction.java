package dev.hivetune.engine.local.warehouse;

import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.UrlCredentials;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Definitions as the catalog keeps them: without the credentials of any URL in their properties and comments. */
public final class Redaction {
    /** These say how rows are read, so what looks like a URL in them must stay as it is. */
    private static final Set<String> VERBATIM = Set.of("input.regex", "output.format.string", "avro.schema.literal");

    private Redaction() {}

    public static StoredDatabase of(StoredDatabase database) {
        return new StoredDatabase(
                database.name(),
                database.location(),
                database.comment().map(UrlCredentials::removedFrom),
                of(database.properties()));
    }

    public static StoredTable of(StoredTable table) {
        return new StoredTable(
                table.name(),
                table.external(),
                table.location(),
                of(table.layout()),
                of(table.partitionColumns()),
                table.buckets(),
                table.rules(),
                of(table.properties()),
                table.partitions().stream().map(Redaction::of).toList());
    }

    public static StoredView of(StoredView view) {
        return view.withProperties(of(view.properties()));
    }

    private static StoredPartition of(StoredPartition partition) {
        return partition.layout().isEmpty()
                ? partition
                : new StoredPartition(
                        partition.values(),
                        partition.location(),
                        partition.layout().map(Redaction::of));
    }

    private static FileLayout of(FileLayout layout) {
        return layout.withColumns(of(layout.columns())).withSerde(layout.serde(), of(layout.serdeProperties()));
    }

    private static List<StoredColumn> of(List<StoredColumn> columns) {
        return columns.stream()
                .map(column -> new StoredColumn(
                        column.name(), column.type(), column.comment().map(UrlCredentials::removedFrom)))
                .toList();
    }

    private static Map<String, String> of(Map<String, String> properties) {
        Map<String, String> clean = new HashMap<>();
        properties.forEach((key, value) -> clean.put(
                UrlCredentials.removedFrom(key), VERBATIM.contains(key) ? value : UrlCredentials.removedFrom(value)));
        return clean;
    }
}
