package dev.hivetune.verify.table;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Columns;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the statements that write a table say about its columns. A table without DDL that is also read must fit both. */
final class WrittenColumns {
    /** For each table, the names that statements give its partition columns. */
    private final Map<TableName, Set<String>> partitionKeys = new HashMap<>();

    /** For each table, what the first INSERT without a column list calls the columns that it selects. */
    private final Map<TableName, List<String>> inserted = new HashMap<>();

    /** For each table, the names in the column lists of its INSERTs. */
    private final Map<TableName, Set<String>> listed = new HashMap<>();

    WrittenColumns(List<BoundStatement> statements, Catalog start) {
        Catalog session = start.copy();
        for (BoundStatement statement : statements) {
            read(statement, session);
            session.apply(statement.syntax());
        }
    }

    Set<String> partitionKeysOf(TableName table) {
        return partitionKeys.getOrDefault(table, Set.of());
    }

    /** All but the partition columns, given those that queries read. */
    List<String> storedColumnsOf(TableName table, Set<String> read) {
        Set<String> named = new LinkedHashSet<>(read);
        named.addAll(listed.getOrDefault(table, Set.of()));
        named.removeAll(partitionKeysOf(table));
        return inPositions(named, inserted.getOrDefault(table, List.of()));
    }

    private void read(BoundStatement statement, Catalog session) {
        if (statement.syntax() instanceof Statement.Insert insert) {
            for (int i = 0; i < insert.branches().size(); i++) {
                if (insert.branches().get(i).destination() instanceof Destination.IntoTable into) {
                    readInsert(
                            session.resolve(into.table()),
                            into,
                            statement.results().get(i).columns());
                }
            }
        } else if (statement.syntax() instanceof Statement.Load load) {
            load.partition().ifPresent(partition -> readPartition(session.resolve(load.table()), partition));
        } else if (statement.syntax() instanceof Statement.AlterTable alter
                && alter.alteration() instanceof Alteration.DropPartitions drop) {
            drop.partitions().forEach(partition -> readPartition(session.resolve(alter.table()), partition));
        }
    }

    private void readInsert(TableName table, Destination.IntoTable into, Columns selected) {
        into.partition().ifPresent(partition -> readPartition(table, partition));
        listed.computeIfAbsent(table, first -> new LinkedHashSet<>()).addAll(Name.keys(into.columns()));
        if (into.columns().isEmpty() && !selected.isOpen()) {
            long dynamic = into.partition().stream()
                    .flatMap(partition -> partition.entries().stream())
                    .filter(entry -> entry.value().isEmpty())
                    .count();
            inserted.putIfAbsent(
                    table,
                    selected.known().stream()
                            .limit(Math.max(0, selected.known().size() - dynamic))
                            .map(Column::name)
                            .toList());
        }
    }

    private void readPartition(TableName table, PartitionSpec partition) {
        partition
                .entries()
                .forEach(entry -> partitionKeys
                        .computeIfAbsent(table, first -> new LinkedHashSet<>())
                        .add(entry.column().key()));
    }

    /** A column that is read stands where an INSERT selects one of its name, or else in the first free position. */
    private static List<String> inPositions(Set<String> read, List<String> selected) {
        Deque<String> unplaced = new ArrayDeque<>(read);
        unplaced.removeAll(Set.copyOf(selected));
        Set<String> columns = new LinkedHashSet<>();
        for (String label : selected) {
            if (read.contains(label) && !columns.contains(label)) {
                columns.add(label);
            } else {
                columns.add(unplaced.isEmpty() ? "column" + (columns.size() + 1) : unplaced.remove());
            }
        }
        columns.addAll(unplaced);
        return List.copyOf(columns);
    }
}
