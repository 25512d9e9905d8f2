package dev.hivetune.engine.local.duck;

import dev.hivetune.hive.HiveType;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.jspecify.annotations.Nullable;

/** One in-memory DuckDB. It runs one statement at a time, which another thread may cancel. */
public final class DuckSession implements AutoCloseable {
    /**
     * What DuckDB may use. It fails rather than spill, until it is given a folder.
     *
     * @param memoryBytes empty for DuckDB's default, most of the machine's memory
     * @param threads empty for one on each core
     */
    public record Limits(OptionalLong memoryBytes, OptionalInt threads) {}

    /** A function of plain values. One instance is called by one thread at a time. */
    public interface RowFunction {
        @Nullable
        Object apply(@Nullable Object[] arguments);
    }

    private final DuckDBConnection connection;
    private volatile @Nullable DuckDBPreparedStatement running;
    private volatile @Nullable Throwable failureInJava;
    private final JavaFunctions functions = new JavaFunctions(this);
    private final JavaRows javaRows = new JavaRows(this);
    private final Set<String> tableFunctions = new HashSet<>();

    /** Takes a query's text as its parameter. Prepared by itself, a query that reads files would be planned twice. */
    private @Nullable DuckDBPreparedStatement anyQuery;

    private DuckSession(DuckDBConnection connection) {
        this.connection = connection;
    }

    public static DuckSession open(Limits limits) {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty("temp_directory", "");
        limits.memoryBytes().ifPresent(bytes -> options.setProperty("memory_limit", bytes + "B"));
        limits.threads().ifPresent(threads -> options.setProperty("threads", String.valueOf(threads)));
        try {
            DuckSession session =
                    new DuckSession((DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", options));
            // The compiler keeps the depth of its SQL within a bound of its own, and says so in its own words.
            session.execute("SET max_expression_depth = 100000");
            // It would OR the filters of all that read a shared query, which takes minutes where there are thousands.
            session.execute("SET disabled_optimizers = 'cte_filter_pusher'");
            return session;
        } catch (SQLException e) {
            throw new DuckFailure("DuckDB did not start: " + e.getMessage(), e);
        } catch (LinkageError e) {
            throw new DuckFailure(
                    "DuckDB did not start: its library could not be unpacked into "
                            + System.getProperty("java.io.tmpdir")
                            + " and loaded; Java's option -Djava.io.tmpdir=DIR names another folder",
                    e);
        }
    }

    DuckDBConnection connection() {
        return connection;
    }

    /** Runs a statement that returns no rows. */
    public void execute(String sql) {
        try (DuckDBPreparedStatement statement = connection.prepare(sql)) {
            start(statement);
            statement.execute();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Plans a query once, to be run any number of times. Its columns must be the wire forms of the types. */
    public PreparedQuery prepare(String sql, List<HiveType> types) {
        try {
            return new PreparedQuery(this, connection.prepare(sql), types);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Runs a query once, and hands over each row as it arrives. */
    public void query(String sql, List<HiveType> types, Consumer<List<@Nullable Object>> rows) {
        try {
            DuckDBPreparedStatement statement = anyQuery;
            // The driver closes a statement that fails.
            if (statement == null || statement.isClosed()) {
                statement = connection.prepare("FROM query(?)");
                anyQuery = statement;
            }
            statement.setString(1, sql);
            new PreparedQuery(this, statement, types).run(rows);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Makes the running statement, if there is one, fail soon. */
    public void cancel() {
        DuckDBPreparedStatement statement = running;
        try {
            if (statement != null && !statement.isClosed()) {
                statement.cancel();
            }
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /**
     * Defines a scalar function over wire forms. It is called for NULL arguments too.
     *
     * @param repeatable false if DuckDB must call it for every row, even with the same arguments
     * @return its name, which starts with the prefix
     */
    public String define(
            String prefix,
            List<HiveType> parameters,
            HiveType result,
            boolean repeatable,
            Supplier<RowFunction> instances) {
        try {
            return functions.define(new JavaFunctions.Signature(prefix, parameters, result, repeatable), instances);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Defines a table function of one integer, unless that is done already. */
    public void defineTable(String name, DuckDBTableFunction<?, ?, ?> function) {
        if (tableFunctions.add(name)) {
            try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
                builder.withName(name)
                        .withParameter(DuckDBColumnType.INTEGER)
                        .withFunction(function)
                        .register(connection);
            } catch (SQLException e) {
                throw failure(e);
            }
        }
    }

    /** SQL that can follow FROM, for rows of plain values. {@code names} gives the SQL name of the column at a position. */
    public String relation(List<HiveType> types, List<List<@Nullable Object>> rows, IntFunction<String> names) {
        return javaRows.relation(new JavaRows.Request(types, rows), names);
    }

    /** Ends what {@link #define} and {@link #relation} have given out so far. */
    public void release() {
        functions.release();
        javaRows.release();
    }

    /** For Java code that DuckDB calls: the statement fails with what that throws, not with DuckDB's copy of its text. */
    public long calledBack(LongSupplier work) {
        try {
            return work.getAsLong();
        } catch (RuntimeException | Error e) {
            failureInJava = e;
            throw e;
        }
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    void start(DuckDBPreparedStatement statement) {
        failureInJava = null;
        running = statement;
    }

    RuntimeException failure(Exception reported) {
        Throwable cause = failureInJava;
        failureInJava = null;
        if (cause instanceof Error error) {
            throw error;
        }
        if (cause instanceof RuntimeException exception) {
            return exception;
        }
        String message = String.valueOf(reported.getMessage());
        return new DuckFailure(message.lines().findFirst().orElse(message), reported);
    }
}
