package dev.hivetune.catalog.stored;

import dev.hivetune.catalog.TableName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A table. An {@code external} one does not own its files, unless its properties ask for a purge. */
public record StoredTable(
        TableName name,
        boolean external,
        Location location,
        FileLayout layout,
        List<StoredColumn> partitionColumns,
        Optional<Buckets> buckets,
        WriteConstraints rules,
        Map<String, String> properties,
        List<StoredPartition> partitions) {

    public StoredTable {
        partitionColumns = List.copyOf(partitionColumns);
        properties = Collections.unmodifiableMap(new TreeMap<>(properties));
        partitions = List.copyOf(partitions);
    }

    public List<StoredColumn> columns() {
        return layout.columns();
    }

    /** As {@code SELECT *} lists them. */
    public List<StoredColumn> allColumns() {
        return Stream.concat(columns().stream(), partitionColumns.stream()).toList();
    }

    public boolean isPartitioned() {
        return !partitionColumns.isEmpty();
    }

    /** Whether dropping the table or a partition deletes its files. */
    public boolean ownsFiles() {
        return !external || Boolean.parseBoolean(properties.get("external.table.purge"));
    }

    public FileLayout layoutOf(StoredPartition partition) {
        return partition.layout().orElse(layout);
    }

    /** The partitions, or for a table without partition columns the one that stands for the whole. */
    public List<StoredPartition> parts() {
        return isPartitioned() ? partitions : List.of(new StoredPartition(List.of(), location, Optional.empty()));
    }

    public StoredTable withPartitions(List<StoredPartition> changed) {
        return new StoredTable(name, external, location, layout, partitionColumns, buckets, rules, properties, changed);
    }

    /** Adds the partitions, in place of any with the same values. */
    public StoredTable plus(Collection<StoredPartition> added) {
        Map<List<String>, StoredPartition> fresh = StoredPartition.byValues(added);
        List<StoredPartition> all = new ArrayList<>(partitions);
        all.replaceAll(old -> Objects.requireNonNullElse(fresh.remove(old.values()), old));
        all.addAll(fresh.values());
        return withPartitions(all);
    }

    public StoredTable minus(Collection<StoredPartition> dropped) {
        Set<List<String>> gone = StoredPartition.byValues(dropped).keySet();
        return withPartitions(partitions.stream()
                .filter(partition -> !gone.contains(partition.values()))
                .toList());
    }

    /** Existing partitions keep the layout that they have. */
    public StoredTable withLayout(FileLayout changed) {
        List<StoredPartition> pinned = partitions.stream()
                .map(partition -> new StoredPartition(
                        partition.values(),
                        partition.location(),
                        Optional.of(layoutOf(partition)).filter(own -> !own.equals(changed))))
                .toList();
        return new StoredTable(name, external, location, changed, partitionColumns, buckets, rules, properties, pinned);
    }

    public StoredPartition withLayout(StoredPartition partition, FileLayout changed) {
        return new StoredPartition(
                partition.values(), partition.location(), Optional.of(changed).filter(own -> !own.equals(layout)));
    }

    public StoredTable at(TableName newName, Location newLocation) {
        return new StoredTable(
                newName, external, newLocation, layout, partitionColumns, buckets, rules, properties, partitions);
    }

    public StoredTable withPartitionColumns(List<StoredColumn> changed) {
        return new StoredTable(name, external, location, layout, changed, buckets, rules, properties, partitions);
    }

    public StoredTable withBuckets(Optional<Buckets> changed) {
        return new StoredTable(
                name, external, location, layout, partitionColumns, changed, rules, properties, partitions);
    }

    public StoredTable withRules(WriteConstraints changed) {
        return new StoredTable(
                name, external, location, layout, partitionColumns, buckets, changed, properties, partitions);
    }

    /** As in Hive, the property EXTERNAL is how a table changes between managed and external. */
    public StoredTable withProperties(Map<String, String> changed) {
        Map<String, String> others = new TreeMap<>(changed);
        boolean nowExternal = Optional.ofNullable(others.remove("EXTERNAL"))
                .map(Boolean::parseBoolean)
                .orElse(external);
        return new StoredTable(
                name, nowExternal, location, layout, partitionColumns, buckets, rules, others, partitions);
    }
}
