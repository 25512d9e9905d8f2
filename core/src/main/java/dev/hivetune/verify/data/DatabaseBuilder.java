package dev.hivetune.verify.data;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import dev.hivetune.verify.table.Database;
import dev.hivetune.verify.table.InputTable;
import dev.hivetune.verify.table.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database in the making. It comes out with every declared key kept. */
final class DatabaseBuilder {
    /** A chain of parents that is longer than this is a cycle of foreign keys. */
    private static final int MOST_GENERATIONS = 8;

    /** Above the small domain, so that made-up keys do not meet it. */
    private static final int FIRST_FRESH = 20;

    private final List<InputTable> tables;
    private final Domains domains;
    private final Random random;
    private final Map<TableName, List<Row>> rows = new HashMap<>();

    DatabaseBuilder(List<InputTable> tables, Domains domains, Random random) {
        this.tables = tables;
        this.domains = domains;
        this.random = random;
        tables.forEach(table -> rows.put(table.name(), new ArrayList<>()));
    }

    /** Those that one result row is made of. */
    void addRows(Circuit circuit, Map<Variable, @Nullable Object> values) {
        for (Circuit.ScannedRow scanned : circuit.rows) {
            if (scanned.part().isActive(values)) {
                add(scanned.table(), scanned.rowOf(values));
            }
        }
    }

    /** Two planted rows often need the same row of some table, which then is sometimes there twice. */
    private void add(InputTable table, Row row) {
        if (!rowsOf(table).contains(row) || random.nextInt(3) == 0) {
            rowsOf(table).add(row);
        }
    }

    /** A few changes that no condition asked for. A table that no query scans gets rows too: a write may lose them. */
    void disturb() {
        for (InputTable table : tables) {
            List<Row> own = rowsOf(table);
            if (own.isEmpty() ? random.nextBoolean() : random.nextInt(3 * tables.size()) == 0) {
                own.add(anyRow(table));
            }
        }
        for (int changes = tables.isEmpty() ? 0 : random.nextInt(3); changes > 0; changes--) {
            InputTable table = Values.pick(tables, random);
            List<Row> own = rowsOf(table);
            if (!own.isEmpty()) {
                disturb(table, own, random.nextInt(own.size()));
            }
        }
    }

    private void disturb(InputTable table, List<Row> own, int index) {
        List<Integer> read =
                columns(table).filter(column -> domains.isRead(table, column)).toList();
        int column = read.isEmpty() ? 0 : Values.pick(read, random);
        Row row = own.get(index);
        switch (random.nextInt(7)) {
            case 0 -> own.remove(index);
            case 1 -> own.clear();
            case 2 -> own.add(row);
            case 3 -> own.add(table.allows(column, null) ? row.with(column, null) : row);
            case 4 -> own.set(index, table.allows(column, null) ? row.with(column, null) : row);
            default -> own.add(row.with(column, domains.draw(table, column, random)));
        }
    }

    /** Makes one row into many, which differ in their keys and in some of the columns that no condition looks at. */
    void multiply(int total, BiPredicate<InputTable, Integer> constrained) {
        List<InputTable> filled =
                tables.stream().filter(table -> !rowsOf(table).isEmpty()).toList();
        if (filled.isEmpty()) {
            return;
        }
        InputTable table = Values.pick(filled, random);
        Row model = Values.pick(rowsOf(table), random);
        List<Integer> varied = columns(table)
                .filter(column -> table.uniqueKeys().stream().anyMatch(key -> key.contains(column))
                        || (domains.isRead(table, column) && !constrained.test(table, column) && random.nextBoolean()))
                .toList();
        for (int copy = 1; copy < total; copy++) {
            Row row = model;
            for (int column : varied) {
                Object value = Values.fresh(table.shape().type(column), FIRST_FRESH + copy);
                row = table.allows(column, value) ? row.with(column, value) : row;
            }
            rowsOf(table).add(row);
        }
    }

    Database finish() {
        for (int generation = 0; generation < MOST_GENERATIONS; generation++) {
            tables.forEach(this::dropRepeatedKeys);
            Database database = new Database(tables, rows);
            if (database.keepsItsKeys()) {
                return database;
            }
            tables.forEach(table -> table.foreignKeys()
                    .forEach(key -> database.orphans(table, key).forEach(orphan -> adopt(orphan, key))));
        }
        return Database.empty(tables);
    }

    private void dropRepeatedKeys(InputTable table) {
        for (List<Integer> key : table.uniqueKeys()) {
            Set<List<String>> seen = new HashSet<>();
            rowsOf(table)
                    .removeIf(row ->
                            row.key(key).filter(values -> !seen.add(values)).isPresent());
        }
    }

    private void adopt(Row orphan, InputTable.ForeignKey key) {
        InputTable parent = tables.stream()
                .filter(table -> table.name().equals(key.parent()))
                .findFirst()
                .orElseThrow();
        Row row = anyRow(parent);
        for (int i = 0; i < key.columns().size(); i++) {
            int column = key.referenced().get(i);
            Object value = Values.convert(
                    orphan.get(key.columns().get(i)), parent.shape().type(column));
            row = parent.allows(column, value) ? row.with(column, value) : row;
        }
        rowsOf(parent).add(row);
    }

    private Row anyRow(InputTable table) {
        List<@Nullable Object> cells = new ArrayList<>();
        columns(table).forEach(column -> cells.add(domains.draw(table, column, random)));
        return new Row(cells);
    }

    private static Stream<Integer> columns(InputTable table) {
        return IntStream.range(0, table.shape().size()).boxed();
    }

    private List<Row> rowsOf(InputTable table) {
        return requireNonNull(rows.get(table.name()));
    }
}
