package dev.hivetune.verify.program;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * SQL that reads lists of rows, as they are when a query runs. DuckDB plans a query anew for each run if it calls a table
 * function of Java's, which takes several times as long as running it on a few rows. So scalar functions fetch the cells.
 */
final class ListScans {
    private final DuckSession session;
    private final List<Supplier<List<Row>>> lists = new ArrayList<>();
    private final String sizeFunction;
    private final Map<HiveType, String> cellFunctions = new HashMap<>();

    /** It serves until the session's next {@link DuckSession#release}. */
    ListScans(DuckSession session) {
        this.session = session;
        this.sizeFunction = session.define(
                "list_size",
                List.of(HiveType.INT),
                HiveType.INT,
                false,
                () -> place -> rows(place).size());
    }

    /** What can follow FROM, with the columns of these names. */
    String relation(RowType shape, List<String> columns, Supplier<List<Row>> rows) {
        int list = lists.size();
        lists.add(rows);
        String items = columns.stream()
                .map(name -> cell(list, shape, shape.names().indexOf(name)) + " AS " + Encoding.identifier(name))
                .collect(joining(", "));
        return "(SELECT %s FROM (SELECT unnest(range(%s(%s))) AS place) AS numbered)"
                .formatted(columns.isEmpty() ? "place" : items, sizeFunction, list);
    }

    private String cell(int list, RowType shape, int column) {
        HiveType type = shape.type(column);
        String function = cellFunctions.computeIfAbsent(type, this::defineCell);
        // With its table's name, since a column may be called "place" too.
        return Encoding.fromWire(type, function + "(" + list + ", numbered.place, " + column + ")");
    }

    private String defineCell(HiveType type) {
        return session.define(
                "list_cell",
                List.of(HiveType.INT, HiveType.BIGINT, HiveType.INT),
                type,
                true,
                () -> place -> rows(place).get(number(place[1])).get(number(place[2])));
    }

    /** {@code place} has the numbers of a list, and for a cell those of its row and column. */
    private List<Row> rows(@Nullable Object[] place) {
        return lists.get(number(place[0])).get();
    }

    private static int number(@Nullable Object argument) {
        return ((Number) requireNonNull(argument)).intValue();
    }
}
