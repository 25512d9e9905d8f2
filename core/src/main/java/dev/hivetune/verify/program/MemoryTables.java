package dev.hivetune.verify.program;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.Watchdog;
import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.PreparedQuery;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.query.QueryCompiler;
import dev.hivetune.engine.local.query.TableSource;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.Step;
import dev.hivetune.plan.typed.TypedQuery;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A one-thread DuckDB whose tables are lists of rows, and the queries that one verification has planned on it. */
public final class MemoryTables implements AutoCloseable {
    /** A chain of joins can make a few rows into more than any memory holds. */
    private static final DuckSession.Limits LIMITS =
            new DuckSession.Limits(OptionalLong.of(2L << 30), OptionalInt.of(1));

    private static final int MOST_VALUES = 5_000_000;

    /** A plan takes memory outside Java's heap, so those of a very long script are made anew for each run. */
    private static final int MOST_KEPT_PLANS = 500;

    /** A planned query, on the rows that its tables have when it is asked. */
    interface Query {
        List<List<@Nullable Object>> rows();
    }

    private final DuckSession session = DuckSession.open(LIMITS);
    private final Map<TableName, TableContent> inputs = new HashMap<>();
    private final Map<TableContent, List<Row>> loaded = new HashMap<>();
    private final List<PreparedQuery> kept = new ArrayList<>();
    private final Watchdog watchdog = new Watchdog(session::cancel);
    private ListScans scans = new ListScans(session);
    private volatile BooleanSupplier tooLate = () -> false;

    public MemoryTables() {
        clear();
    }

    /** One for both scripts. */
    TableContent input(TableName table, RowType shape) {
        return inputs.computeIfAbsent(table, name -> new TableContent(shape, new TableContent.Input(name)));
    }

    Query prepare(TypedQuery typed, Map<TableName, TableContent> contents) {
        requireGoingOn();
        if (multipliesManyTables(typed)) {
            session.execute("PRAGMA enable_optimizer");
        }
        CompiledQuery compiled = QueryCompiler.compileForFewRows(
                session, scan -> relation(scan, requireNonNull(contents.get(scan.table()))), typed);
        String sql = compiled.sql();
        List<HiveType> types = compiled.types();
        if (kept.size() == MOST_KEPT_PLANS) {
            return () -> collected(rows -> session.query(sql, types, rows));
        }
        PreparedQuery query = session.prepare(sql, types);
        kept.add(query);
        return () -> collected(query::run);
    }

    private String relation(TableSource.Scan scan, TableContent content) {
        return scans.relation(
                content.shape(),
                scan.columns().stream().map(TableSource.ScanColumn::name).toList(),
                () -> loaded.getOrDefault(content, List.of()));
    }

    private List<List<@Nullable Object>> collected(Consumer<Consumer<List<@Nullable Object>>> query) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        requireGoingOn();
        try {
            query.accept(row -> {
                if ((long) rows.size() * row.size() > MOST_VALUES) {
                    throw new HiveFailure("it yields over " + MOST_VALUES + " values");
                }
                rows.add(row);
            });
        } catch (DuckFailure | HiveFailure failure) {
            requireGoingOn();
            throw failure;
        }
        return rows;
    }

    /** Throws {@link CancellationException} once the time is up. */
    void requireGoingOn() {
        if (tooLate.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    /** On a few rows, optimizing takes longer than running, unless a WHERE clause does the joining. */
    private static boolean multipliesManyTables(TypedQuery typed) {
        return Steps.all(typed).stream()
                        .filter(step -> step instanceof Step.Join join && join.condition() instanceof Term.Constant)
                        .count()
                > 1;
    }

    void load(TableContent content, List<Row> rows) {
        loaded.put(content, rows);
    }

    /** Once the time is up, planning and running a query end in a {@link CancellationException}. */
    public <T> T within(Duration time, Supplier<T> work) {
        long start = System.nanoTime();
        tooLate = () -> Duration.ofNanos(System.nanoTime() - start).compareTo(time) > 0;
        try {
            return watchdog.during(tooLate, work);
        } finally {
            tooLate = () -> false;
        }
    }

    /** Between two verifications. */
    public void clear() {
        kept.forEach(PreparedQuery::close);
        kept.clear();
        inputs.clear();
        loaded.clear();
        session.release();
        scans = new ListScans(session);
        session.execute("PRAGMA disable_optimizer");
    }

    @Override
    public void close() {
        watchdog.close();
        session.close();
    }
}
