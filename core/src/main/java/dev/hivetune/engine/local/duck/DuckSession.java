package dev.hivetune.engine.local.duck;

import dev.hivetune.hive.HiveType;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** One in-memory DuckDB. It runs one statement at a time, which another thread may cancel. */
public final class DuckSession implements AutoCloseable {
    /**
     * What DuckDB may use.
     *
     * @param memoryBytes empty for DuckDB's default, most of the machine's memory
     * @param spillFolder empty to fail rather than spill
     * @param threads empty for one on each core
     */
    public record Limits(OptionalLong memoryBytes, Optional<Path> spillFolder, OptionalInt threads) {
        public static final Limits ONE_THREAD = new Limits(OptionalLong.empty(), Optional.empty(), OptionalInt.of(1));
    }

    /** A function of plain values. One instance is called by one thread at a time. */
    public interface RowFunction {
        @Nullable
        Object apply(@Nullable Object[] arguments);
    }

    private final DuckDBConnection connection;
    private volatile @Nullable DuckDBPreparedStatement running;
    private volatile @Nullable RuntimeException failureInJava;
    private int functions;

    private DuckSession(DuckDBConnection connection) {
        this.connection = connection;
    }

    public static DuckSession open(Limits limits) {
        Properties options = new Properties();
        options.setProperty("autoinstall_known_extensions", "false");
        options.setProperty("autoload_known_extensions", "false");
        options.setProperty(
                "temp_directory", limits.spillFolder().map(Path::toString).orElse(""));
        limits.memoryBytes().ifPresent(bytes -> options.setProperty("memory_limit", bytes + "B"));
        limits.threads().ifPresent(threads -> options.setProperty("threads", String.valueOf(threads)));
        try {
            DuckSession session =
                    new DuckSession((DuckDBConnection) new org.duckdb.DuckDBDriver().connect("jdbc:duckdb:", options));
            session.execute("SET max_expression_depth = 10000");
            return session;
        } catch (SQLException e) {
            throw new DuckFailure("DuckDB did not start: " + e.getMessage(), e);
        }
    }

    /** For appenders and table functions. Statements go through this class, so that they can be cancelled. */
    public DuckDBConnection connection() {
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
        try (PreparedQuery query = prepare(sql, types)) {
            query.run(rows);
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
        String name = prefix + "_" + ++functions;
        // Not one for each thread: DuckDB's threads are new Java threads at every call, and rand keeps state.
        Deque<RowFunction> idle = new ConcurrentLinkedDeque<>();
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
                DuckDBLogicalType returned = Vectors.logicalType(result)) {
            builder.withName(name).withReturnType(returned);
            for (HiveType parameter : parameters) {
                try (DuckDBLogicalType type = Vectors.logicalType(parameter)) {
                    builder.withParameter(type);
                }
            }
            if (!repeatable) {
                builder.withVolatile();
            }
            builder.withVectorizedFunction((input, output) -> {
                try {
                    RowFunction function = Objects.requireNonNullElseGet(idle.poll(), instances);
                    apply(function, parameters, input, result, output);
                    idle.push(function);
                } catch (RuntimeException e) {
                    throw failing(e);
                }
            });
            builder.register(connection);
        } catch (SQLException e) {
            throw failure(e);
        }
        return name;
    }

    /** For Java code that DuckDB calls: the statement will fail with this exception, not with DuckDB's copy of its text. */
    public RuntimeException failing(RuntimeException cause) {
        failureInJava = cause;
        return cause;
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
        RuntimeException cause = failureInJava;
        failureInJava = null;
        if (cause != null) {
            return cause;
        }
        String message = String.valueOf(reported.getMessage());
        return new DuckFailure(message.lines().findFirst().orElse(message), reported);
    }

    private static void apply(
            RowFunction function,
            List<HiveType> parameters,
            DuckDBDataChunkReader input,
            HiveType result,
            DuckDBWritableVector output) {
        DuckDBReadableVector[] vectors = new DuckDBReadableVector[parameters.size()];
        Arrays.setAll(vectors, input::vector);
        @Nullable Object[] arguments = new Object[vectors.length];
        long rows = input.rowCount();
        for (long row = 0; row < rows; row++) {
            for (int i = 0; i < vectors.length; i++) {
                arguments[i] = Vectors.read(parameters.get(i), vectors[i], row);
            }
            Vectors.write(result, output, row, function.apply(arguments));
        }
    }
}
