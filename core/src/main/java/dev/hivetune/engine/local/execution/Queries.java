package dev.hivetune.engine.local.execution;

import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.ResultColumn;
import dev.hivetune.engine.ResultSink;
import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.query.QueryCompiler;
import dev.hivetune.engine.local.query.TableSource;
import dev.hivetune.engine.local.scan.WarehouseTables;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.UserCode;
import dev.hivetune.hive.HiveFunctions;
import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.typed.Environment;
import dev.hivetune.syntax.tree.Query;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compiles and runs the queries of a session's statements. */
public final class Queries implements AutoCloseable {
    private static final long BYTES_PER_THREAD = 250L << 20;

    private final Session session;
    private final CompletableFuture<DuckSession> duck;
    private @Nullable WarehouseTables tables;
    private @Nullable Path spillFolder;
    private Instant now = Instant.EPOCH;
    private StoredText storedText = new StoredText(0);

    public Queries(Session session, OptionalLong memoryBytes) {
        this.session = session;
        DuckSession.Limits limits = new DuckSession.Limits(memoryBytes, threadsWithin(memoryBytes));
        this.duck = CompletableFuture.supplyAsync(() -> DuckSession.open(limits), Queries::inBackground);
        inBackground(() -> HiveFunctions.builtIn().zone());
        inBackground(HiveFunctions::names);
    }

    /** Each of DuckDB's threads holds buffers that cannot spill. */
    private static OptionalInt threadsWithin(OptionalLong memoryBytes) {
        long cores = Runtime.getRuntime().availableProcessors();
        return memoryBytes.stream()
                .mapToInt(bytes -> (int) Math.max(1, Math.min(cores, bytes / BYTES_PER_THREAD)))
                .findFirst();
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "hivetune-start");
        thread.setDaemon(true);
        // Whatever fails to load here fails again for the statement that needs it, which says so.
        thread.setUncaughtExceptionHandler((ended, failure) -> {});
        thread.start();
    }

    /** All of a statement's queries read the same clock. */
    public void startStatement(int length) {
        now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        storedText = new StoredText(length);
    }

    public void endStatement() {
        if (tables != null) {
            tables.release();
        }
        if (duck.isDone() && !duck.isCompletedExceptionally()) {
            duck().release();
        }
    }

    public StoredText storedText() {
        return storedText;
    }

    public WarehouseTables tables() {
        if (tables == null) {
            tables = new WarehouseTables(session, duck());
        }
        return tables;
    }

    public CompiledQuery compile(Query query) {
        return compile(List.of(), query, Optional.empty());
    }

    public CompiledQuery compile(List<Query.Cte> with, Query query, Optional<List<HiveType>> targets) {
        return compiler(tables(), definitions()).compile(with, query, targets);
    }

    public SessionDefinitions definitions() {
        return new SessionDefinitions(session, storedText);
    }

    /** With a table that the running statement is still creating. */
    public SessionDefinitions definitions(StoredTable pending) {
        return definitions().with(pending);
    }

    public QueryCompiler compiler(TableSource source, SessionDefinitions definitions) {
        UserCode code = session.userCode();
        Environment environment = new Environment(
                now,
                definitions.functions(),
                code.macros(),
                Optional.of(code.classes()),
                Optional.of(session::stopIfCancelled));
        return new QueryCompiler(duck(), source, definitions.catalog(session.database()), environment);
    }

    /** Hands over each row of plain values as it arrives. */
    public void run(CompiledQuery query, Consumer<List<@Nullable Object>> rows) {
        session.stopIfCancelled();
        followSpillFolder();
        duck().query(query.sql(), query.types(), row -> {
            session.stopIfCancelled();
            rows.accept(row);
        });
    }

    /** The session's private folder moves into the warehouse once there is one. */
    private void followSpillFolder() {
        Path folder;
        try {
            folder = session.warehouse().privateFolder().resolve(".spill");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (!folder.equals(spillFolder)) {
            try {
                duck().execute("SET temp_directory = " + Encoding.string(folder.toString()));
            } catch (DuckFailure e) {
                // DuckDB keeps to a folder that it has spilled to, which serves as well.
                if (spillFolder == null) {
                    throw e;
                }
            }
            spillFolder = folder;
        }
    }

    public List<List<@Nullable Object>> rows(CompiledQuery query) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        run(query, rows::add);
        return rows;
    }

    public void send(CompiledQuery query, ResultSink results) {
        List<HiveType> types = query.types();
        results.start(IntStream.range(0, types.size())
                .mapToObj(
                        i -> new ResultColumn(query.names().get(i), types.get(i).toString()))
                .toList());
        run(query, values -> {
            List<@Nullable String> cells = new ArrayList<>(values.size());
            for (Object value : values) {
                cells.add(value == null ? null : query.text(cells.size(), value));
            }
            results.row(cells);
        });
        results.end();
    }

    public void cancel() {
        duck.thenAccept(DuckSession::cancel).exceptionally(ended -> null).getNow(null);
    }

    @Override
    public void close() {
        // That it did not start was the failure of each statement that needed it.
        Optional.ofNullable(duck.exceptionally(notStarted -> null).join()).ifPresent(DuckSession::close);
    }

    public DuckSession duck() {
        try {
            return duck.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof DuckFailure failure ? failure : e;
        }
    }
}
