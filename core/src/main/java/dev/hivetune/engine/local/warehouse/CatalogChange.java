package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import dev.hivetune.catalog.stored.StoredFunction;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one commit did to the catalog. Each part sets or removes one key, so applying a run of changes a second time does
 * no harm.
 *
 * @param tables of a table's partitions, only those that are new or changed
 * @param droppedPartitions their values, by table
 */
record CatalogChange(
        Entries<StoredDatabase> databases,
        Entries<StoredTable> tables,
        Entries<StoredView> views,
        Entries<StoredFunction> functions,
        Map<String, List<List<String>>> droppedPartitions) {
    record Entries<T>(Map<String, T> put, List<String> removed) {
        Entries {
            put = Map.copyOf(put);
            removed = List.copyOf(removed);
        }

        static <T> Entries<T> between(Map<String, T> before, Map<String, T> after) {
            Map<String, T> put = new HashMap<>(after);
            put.entrySet().removeIf(entry -> entry.getValue().equals(before.get(entry.getKey())));
            return new Entries<>(
                    put,
                    before.keySet().stream()
                            .filter(key -> !after.containsKey(key))
                            .toList());
        }

        Map<String, T> appliedTo(Map<String, T> before) {
            Map<String, T> after = new HashMap<>(before);
            removed.forEach(after::remove);
            after.putAll(put);
            return after;
        }
    }

    CatalogChange {
        requireNonNull(databases);
        requireNonNull(tables);
        requireNonNull(views);
        requireNonNull(functions);
        droppedPartitions = Map.copyOf(droppedPartitions);
    }

    static CatalogChange between(Metastore before, Metastore after) {
        Entries<StoredTable> whole = Entries.between(before.tables(), after.tables());
        Map<String, StoredTable> put = new HashMap<>();
        Map<String, List<List<String>>> dropped = new HashMap<>();
        whole.put().forEach((name, table) -> {
            List<StoredPartition> old = partitionsOf(before, name);
            List<StoredPartition> now = table.partitions();
            // Most commits append, so the partitions that are the same at the start need no hashing.
            int same = 0;
            while (same < Math.min(old.size(), now.size()) && old.get(same).equals(now.get(same))) {
                same++;
            }
            Map<List<String>, StoredPartition> left = StoredPartition.byValues(old.subList(same, old.size()));
            List<StoredPartition> changed = new ArrayList<>();
            for (StoredPartition partition : now.subList(same, now.size())) {
                if (!partition.equals(left.remove(partition.values()))) {
                    changed.add(partition);
                }
            }
            put.put(name, table.withPartitions(changed));
            dropped.put(name, List.copyOf(left.keySet()));
        });
        return new CatalogChange(
                Entries.between(before.databases(), after.databases()),
                new Entries<>(put, whole.removed()),
                Entries.between(before.views(), after.views()),
                Entries.between(before.functions(), after.functions()),
                dropped);
    }

    Metastore appliedTo(Metastore before) {
        Map<String, StoredTable> all = tables.appliedTo(before.tables());
        tables.put().forEach((name, table) -> {
            Map<List<String>, StoredPartition> kept = StoredPartition.byValues(partitionsOf(before, name));
            droppedPartitions.getOrDefault(name, List.of()).forEach(kept::remove);
            kept.putAll(StoredPartition.byValues(table.partitions()));
            all.put(name, table.withPartitions(List.copyOf(kept.values())));
        });
        return new Metastore(
                databases.appliedTo(before.databases()),
                all,
                views.appliedTo(before.views()),
                functions.appliedTo(before.functions()));
    }

    private static List<StoredPartition> partitionsOf(Metastore metastore, String table) {
        return Optional.ofNullable(metastore.tables().get(table))
                .map(StoredTable::partitions)
                .orElse(List.of());
    }
}
