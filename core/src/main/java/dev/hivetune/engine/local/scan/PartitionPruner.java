package dev.hivetune.engine.local.scan;

import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A table's partitions in order, with their keys read once for all of a statement's scans. */
final class PartitionPruner {
    record Part(StoredPartition partition, List<@Nullable Object> keys) {}

    private final IdentityHashMap<StoredTable, List<Part>> known = new IdentityHashMap<>();
    private final Session session;

    PartitionPruner(Session session) {
        this.session = session;
    }

    List<Part> matching(StoredTable table, Predicate<List<@Nullable Object>> mayMatch) {
        return known.computeIfAbsent(table, this::parts).stream()
                .filter(part -> mayMatch.test(part.keys()))
                .toList();
    }

    void release() {
        known.clear();
    }

    private List<Part> parts(StoredTable table) {
        PartitionKeys keys = new PartitionKeys(session, table);
        return table.parts().stream()
                .sorted(Comparator.comparing(part -> String.join("/", part.values())))
                .map(part -> new Part(part, keys.typedValues(part)))
                .toList();
    }
}
