package dev.hivetune.engine.local;

import static java.util.Objects.requireNonNull;

import dev.hivetune.api.PublicApi;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.ResultCollector;
import dev.hivetune.engine.ResultSink;
import dev.hivetune.engine.local.duck.DuckFailure;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.warehouse.WarehouseException;
import dev.hivetune.engine.variables.Expansion;
import dev.hivetune.engine.variables.Variables;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveLocale;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.DeepStack;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Runs HiveQL in this process, with Hive's answers. Java needs {@code --add-opens java.base/java.net=ALL-UNNAMED}.
 *
 * <pre>{@code
 * try (LocalEngine engine = LocalEngine.open(folder)) {
 *     engine.run("CREATE TABLE visits (page STRING, seconds INT)");
 *     engine.insert("visits", List.of(List.of("home", 3), List.of("home", 4)));
 *     List<String> lines = engine.query("SELECT page, sum(seconds) FROM visits GROUP BY page").lines();
 * }
 * }</pre>
 */
@PublicApi
public final class LocalEngine implements Engine {
    private final HiveLocale locale = HiveLocale.hold();
    private final Path warehouse;
    private final Session session;
    private final Queries queries;
    private final StatementRunner runner;
    private Optional<SchemaOnDemand> schema = Optional.empty();
    private boolean closed;

    private LocalEngine(EngineOptions options) {
        this.warehouse = options.warehouse();
        this.session = new Session(options.warehouse(), options.writable(), options.settings(), options.notices());
        this.queries = new Queries(session, options.memoryBytes());
        this.runner = new StatementRunner(session, queries);
    }

    public static LocalEngine open(Path warehouse) {
        return open(EngineOptions.in(warehouse));
    }

    /** Returns at once: DuckDB and Hive's functions load meanwhile. A Spark target is an {@link IllegalArgumentException}. */
    public static LocalEngine open(EngineOptions options) {
        if (options.settings().target().isSpark()) {
            throw new IllegalArgumentException(
                    "the embedded engine gives Hive's answers, which often are not Spark's; give it a Hive as its target");
        }
        return new LocalEngine(options);
    }

    /**
     * As {@code run --schema}: from now on, a table or view that a statement needs and the warehouse lacks is created, empty,
     * by its statements in these scripts. So is any database. Nothing else of the scripts runs.
     */
    public void useSchema(List<Source> ddl) {
        schema = Optional.of(new SchemaOnDemand(
                ddl, session, (script, statement) -> execute(script, statement, new ResultCollector())));
    }

    @Override
    public void execute(Source script, Span statement, ResultSink results) {
        Expansion expansion = Expansion.of(script, statement, new Variables(session.settings()));
        attempt(expansion, source -> runner.run(source, results));
    }

    @Override
    public void run(Source script, ResultSink results) {
        // One thread for all the statements.
        onDeepStack(() -> Engine.super.run(script, results));
    }

    /**
     * Adds rows to a table, as INSERT INTO would. Each has a value for every column, partition columns last: null, a
     * Java value of the column's type, or its text. A list stands for an array or a struct.
     */
    public void insert(String table, List<? extends List<?>> rows) {
        attempt(Expansion.verbatim(new Source("<insert>", table)), name -> runner.insert(name, rows));
    }

    @Override
    public void cancel() {
        session.setCancelled(true);
        queries.cancel();
    }

    @Override
    public void close() {
        closed = true;
        try (locale;
                session) {
            queries.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Work {
        void run(Source statement) throws IOException;
    }

    /** DuckDB plans on the caller's stack, and would take the process down if that ran out. */
    private static void onDeepStack(Runnable work) {
        DeepStack.call(() -> {
            work.run();
            return true;
        });
    }

    private void attempt(Expansion statement, Work work) {
        if (closed) {
            throw new IllegalStateException("the engine is closed");
        }
        session.setCancelled(false);
        while (true) {
            session.failedLookups().startStatement();
            try {
                onDeepStack(() -> reportingFailure(statement, work));
                return;
            } catch (EngineException failure) {
                // A refusal comes before any row, so the next try repeats none.
                schema.filter(any -> failure.getCause() instanceof Refusal && !session.isCancelled())
                        .orElseThrow(() -> failure)
                        .mend(failure);
            }
        }
    }

    private void reportingFailure(Expansion statement, Work work) {
        try {
            Source text = statement.text();
            queries.startStatement(text.text().length());
            work.run(text);
        } catch (Refusal e) {
            throw session.isCancelled() ? statement.failure(CANCELLED, e) : statement.failure(e.problem(), e);
        } catch (WarehouseException | CancellationException e) {
            throw statement.failure(session.isCancelled() ? CANCELLED : String.valueOf(e.getMessage()), e);
        } catch (HiveFailure | DuckFailure e) {
            throw statement.failure(session.isCancelled() ? CANCELLED : describe(e), e);
        } catch (IOException e) {
            throw statement.failure(describe(e), e);
        } catch (UncheckedIOException e) {
            throw statement.failure(describe(requireNonNull(e.getCause())), e);
        } catch (InvalidPathException e) {
            throw statement.failure(e.getInput() + " cannot be a file's name here: " + e.getReason(), e);
        } catch (StackOverflowError e) {
            throw statement.failure("this statement is nested too deeply to be run", e);
        } catch (OutOfMemoryError e) {
            throw statement.failure(
                    "Java's memory does not hold this statement, or one of its rows; its option -Xmx gives it more", e);
        } catch (LinkageError e) {
            throw statement.failure(session.isCancelled() ? CANCELLED : "a class could not be loaded: " + e, e);
        } finally {
            queries.endStatement();
        }
    }

    /** Java's own messages for the common cases are only the file's name. */
    private String describe(Exception failure) {
        if (failure instanceof NoSuchFileException) {
            return failure.getMessage() + ": no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return failure.getMessage() + ": permission denied";
        }
        if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
            return failure.getMessage() + " is a file, not a folder";
        }
        return FullDisk.explain(failure, warehouse).orElse(String.valueOf(failure.getMessage()));
    }
}
