package dev.hivetune.verify.program;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.PreparedQuery;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.query.QueryCompiler;
import dev.hivetune.engine.local.query.TableSource;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A one-thread DuckDB whose tables are lists of rows, and the queries that one verification has planned on it. */
public final class MemoryTables implements AutoCloseable {
    private final DuckSession session = DuckSession.open(DuckSession.Limits.ONE_THREAD);
    private final MemoryRows rows = new MemoryRows(session);
    private final Map<TableName, Content> inputs = new HashMap<>();
    private final List<PreparedQuery> queries = new ArrayList<>();

    public MemoryTables() {
        clear();
    }

    /** One for both scripts. */
    Content input(TableName table, Shape shape) {
        return inputs.computeIfAbsent(table, name -> new Content(shape, new Content.Input(name)));
    }

    PreparedQuery prepare(TypedQuery typed, Map<TableName, Content> contents) {
        TableSource tables = scan -> rows.relation(
                requireNonNull(contents.get(scan.table())),
                scan.columns().stream().map(TableSource.ScanColumn::name).toList());
        if (multipliesManyTables(typed)) {
            session.execute("PRAGMA enable_optimizer");
        }
        CompiledQuery compiled = QueryCompiler.compile(session, tables, typed);
        PreparedQuery query = session.prepare(compiled.sql(), compiled.types());
        queries.add(query);
        return query;
    }

    /** On a few rows, optimizing takes longer than running, unless a WHERE clause does the joining. */
    private static boolean multipliesManyTables(TypedQuery typed) {
        return Steps.all(typed).stream()
                        .filter(step -> step instanceof Step.Join join && join.condition() instanceof Term.Constant)
                        .count()
                > 1;
    }

    void load(Content content, List<Row> current) {
        rows.set(content, current);
    }

    /** Makes the running query fail soon. Any thread may call it. */
    public void cancel() {
        session.cancel();
    }

    /** Between two verifications. */
    public void clear() {
        queries.forEach(PreparedQuery::close);
        queries.clear();
        inputs.clear();
        rows.clear();
        session.execute("PRAGMA disable_optimizer");
    }

    @Override
    public void close() {
        session.close();
    }
}
