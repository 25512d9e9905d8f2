package dev.hivetune.verify.program;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.duck.PreparedQuery;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.query.QueryCompiler;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The DuckDB tables and planned queries of one verification. Only a content that is read gets a table. */
public final class MemoryTables implements AutoCloseable {
    private static final class Held {
        final String name;
        List<Row> rows = List.of();

        Held(String name) {
            this.name = name;
        }
    }

    private final DuckSession session;
    private final Map<Content, Held> tables = new HashMap<>();
    private final Map<TableName, Content> inputs = new HashMap<>();
    private final List<PreparedQuery> queries = new ArrayList<>();

    public MemoryTables(DuckSession session) {
        this.session = session;
    }

    /** One for both scripts, so that a database is loaded once. */
    Content input(TableName table, Shape shape) {
        return inputs.computeIfAbsent(table, name -> new Content(shape, new Content.Input(name)));
    }

    PreparedQuery prepare(TypedQuery typed, Map<TableName, Content> contents) {
        CompiledQuery compiled =
                QueryCompiler.compile(session, scan -> held(requireNonNull(contents.get(scan.table()))).name, typed);
        PreparedQuery query = session.prepare(compiled.sql(), compiled.types());
        queries.add(query);
        return query;
    }

    void load(Content content, List<Row> rows) {
        Held table = held(content);
        if (table.rows.equals(rows)) {
            return;
        }
        if (!table.rows.isEmpty()) {
            session.execute("DELETE FROM " + table.name);
        }
        table.rows = List.of();
        if (!rows.isEmpty()) {
            session.execute(insert(table.name, content.shape(), rows));
        }
        table.rows = rows;
    }

    /** Most columns of a wide table are never read and hold only NULL, which need not be spelt out. */
    private static String insert(String table, Shape shape, List<Row> rows) {
        List<Integer> columns = IntStream.range(0, shape.size())
                .filter(i -> i == 0 || rows.stream().anyMatch(row -> row.get(i) != null))
                .boxed()
                .toList();
        return "INSERT INTO " + table
                + columns.stream()
                        .map(i -> Encoding.identifier(shape.name(i)))
                        .collect(joining(", ", " (", ") VALUES "))
                + rows.stream()
                        .map(row -> columns.stream()
                                .map(i -> Encoding.literal(shape.type(i), row.get(i)))
                                .collect(joining(", ", "(", ")")))
                        .collect(joining(", "));
    }

    private Held held(Content content) {
        return tables.computeIfAbsent(content, key -> {
            Held table = new Held("content_" + tables.size());
            Shape shape = content.shape();
            session.execute("CREATE OR REPLACE TABLE " + table.name
                    + IntStream.range(0, shape.size())
                            .mapToObj(
                                    i -> Encoding.identifier(shape.name(i)) + " " + Encoding.storedType(shape.type(i)))
                            .collect(joining(", ", " (", ")")));
            return table;
        });
    }

    @Override
    public void close() {
        queries.forEach(PreparedQuery::close);
        tables.values().forEach(table -> session.execute("DROP TABLE " + table.name));
    }
}
