package dev.hivetune.verify.table;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows for each input table. */
public record Database(List<InputTable> tables, Map<TableName, List<Row>> contents) {
    public static Database empty(List<InputTable> tables) {
        return new Database(tables, Map.of());
    }

    public List<Row> rows(InputTable table) {
        return rows(table.name());
    }

    public List<Row> rows(TableName table) {
        return contents.getOrDefault(table, List.of());
    }

    public int size() {
        return contents.values().stream().mapToInt(List::size).sum();
    }

    /** Without a run of rows, counted through the tables in order. */
    public Database without(int from, int to) {
        Map<TableName, List<Row>> kept = new HashMap<>();
        int skipped = 0;
        for (InputTable table : tables) {
            List<Row> rows = rows(table);
            int first = skipped;
            kept.put(
                    table.name(),
                    IntStream.range(0, rows.size())
                            .filter(i -> first + i < from || first + i >= to)
                            .mapToObj(rows::get)
                            .toList());
            skipped += rows.size();
        }
        return new Database(tables, kept);
    }

    public Database plus(Database more) {
        Map<TableName, List<Row>> all = new HashMap<>();
        tables.forEach(table -> all.put(
                table.name(),
                Stream.concat(rows(table).stream(), more.rows(table).stream()).toList()));
        return new Database(tables, all);
    }

    public Database withRowsRepeatedIn(InputTable table) {
        return plus(new Database(tables, Map.of(table.name(), rows(table))));
    }

    public Database shuffled(Random random) {
        Map<TableName, List<Row>> mixed = new HashMap<>();
        for (InputTable table : tables) {
            List<Row> rows = new ArrayList<>(rows(table));
            Collections.shuffle(rows, random);
            mixed.put(table.name(), rows);
        }
        return new Database(tables, mixed);
    }

    /** Whether every foreign key finds its row. */
    public boolean keepsItsKeys() {
        return tables.stream()
                .allMatch(table -> table.foreignKeys().stream()
                        .allMatch(key -> orphans(table, key).isEmpty()));
    }

    public List<Row> orphans(InputTable table, InputTable.ForeignKey key) {
        Set<List<String>> parents = rows(key.parent()).stream()
                .flatMap(row -> row.key(key.referenced()).stream())
                .collect(toSet());
        return rows(table).stream()
                .filter(row -> row.key(key.columns())
                        .filter(values -> !parents.contains(values))
                        .isPresent())
                .toList();
    }
}
