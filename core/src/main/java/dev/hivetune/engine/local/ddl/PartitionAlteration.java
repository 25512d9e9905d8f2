package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.engine.local.warehouse.Places;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.PartitionSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Adds, renames, moves and exchanges the partitions of one table. */
record PartitionAlteration(Session session, Transaction transaction, StoredTable table, PartitionKeys keys) {
    PartitionAlteration(Session session, Transaction transaction, StoredTable table) {
        this(session, transaction, table, new PartitionKeys(session, table));
    }

    void add(Alteration.AddPartitions add) throws IOException {
        Map<List<String>, StoredPartition> added = new LinkedHashMap<>();
        for (Alteration.NewPartition partition : add.partitions()) {
            List<String> values = keys.values(partition.spec());
            if (keys.find(values).isEmpty() && !added.containsKey(values)) {
                Location location = partition.location().isPresent()
                        ? locate(partition.location().get())
                        : keys.usualLocation(values);
                transaction.files().create(location);
                added.put(values, new StoredPartition(values, location, Optional.empty()));
            } else if (!add.ifNotExists()) {
                throw exists(keys, partition.spec(), values);
            }
        }
        transaction.update(table.plus(added.values()));
    }

    void alter(PartitionSpec spec, Alteration alteration) throws IOException {
        StoredPartition partition = keys.existing(spec);
        if (alteration instanceof Alteration.SetLocation set) {
            transaction.update(table.plus(List.of(new StoredPartition(
                    partition.values(), session.locations().of(set.location()), partition.layout()))));
        } else if (alteration instanceof Alteration.RenamePartition rename) {
            List<String> values = keys.values(rename.to());
            if (keys.find(values).isPresent()) {
                throw exists(keys, rename.to(), values);
            }
            Location location = table.external() ? partition.location() : move(partition, values);
            if (!table.external()) {
                transaction.files().removeEmptyParents(List.of(partition.location()), table.location());
            }
            transaction.update(table.minus(List.of(partition))
                    .plus(List.of(new StoredPartition(values, location, partition.layout()))));
        } else {
            throw new Refusal(spec.span(), "this change is for a whole table, not for one partition");
        }
    }

    void exchange(Alteration.ExchangePartition exchange) throws IOException {
        StoredTable from = session.table(exchange.from());
        Function<StoredTable, List<String>> shape = any -> any.allColumns().stream()
                .map(column -> column.name() + " " + column.type())
                .toList();
        if (!shape.apply(from).equals(shape.apply(table))
                || from.partitionColumns().size() != table.partitionColumns().size()) {
            throw new Refusal(exchange.from().span(), from.name() + " and " + table.name() + " have different columns");
        }
        List<StoredPartition> leaving = new PartitionKeys(session, from).matching(exchange.partition());
        if (leaving.isEmpty()) {
            throw new Refusal(exchange.partition().span(), from.name() + " has no such partition");
        }
        List<StoredPartition> arriving = new ArrayList<>();
        for (StoredPartition partition : leaving) {
            if (keys.find(partition.values()).isPresent()) {
                throw exists(keys, exchange.partition(), partition.values());
            }
            StoredPartition moved =
                    new StoredPartition(partition.values(), move(partition, partition.values()), Optional.empty());
            arriving.add(table.withLayout(moved, from.layoutOf(partition)));
        }
        transaction
                .files()
                .removeEmptyParents(
                        leaving.stream().map(StoredPartition::location).toList(), from.location());
        transaction.update(from.minus(leaving));
        transaction.update(table.plus(arriving));
    }

    private Location move(StoredPartition partition, List<String> values) throws IOException {
        Location location = keys.usualLocation(values);
        transaction.files().move(partition.location(), location);

        return location;
    }

    /** A relative path starts at the table's folder. */
    private Location locate(String path) throws IOException {
        boolean relative = !path.isEmpty() && !path.startsWith("/") && !Places.hasScheme(path);
        return session.locations().of(relative ? session.locations().spelling(table.location()) + "/" + path : path);
    }

    static Refusal exists(PartitionKeys keys, PartitionSpec spec, List<String> values) {
        return new Refusal(spec.span(), keys.table().name() + " has the partition " + keys.path(values) + " already");
    }
}
