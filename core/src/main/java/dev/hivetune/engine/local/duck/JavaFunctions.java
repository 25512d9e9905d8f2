package dev.hivetune.engine.local.duck;

import static java.util.Objects.requireNonNull;

import dev.hivetune.hive.HiveType;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * The scalar functions that DuckDB calls back into Java. DuckDB cannot drop a function, so one that a statement is done
 * with is handed to the next that needs its signature: a long script does not pile them up.
 */
final class JavaFunctions {
    record Signature(String prefix, List<HiveType> parameters, HiveType result, boolean repeatable) {}

    /** Not one instance for each thread: DuckDB's threads are new Java threads at every call, and rand keeps state. */
    private record Body(Supplier<DuckSession.RowFunction> instances, Deque<DuckSession.RowFunction> idle) {}

    private record Registered(String name, Signature signature, AtomicReference<@Nullable Body> body) {}

    private final DuckSession session;
    private final List<Registered> inUse = new ArrayList<>();
    private final Map<Signature, Deque<Registered>> free = new HashMap<>();
    private int count;

    JavaFunctions(DuckSession session) {
        this.session = session;
    }

    String define(Signature signature, Supplier<DuckSession.RowFunction> instances) throws SQLException {
        Registered function = freeWith(signature).isEmpty()
                ? register(signature)
                : freeWith(signature).pop();
        function.body().set(new Body(instances, new ConcurrentLinkedDeque<>()));
        inUse.add(function);
        return function.name();
    }

    void release() {
        for (Registered function : inUse) {
            function.body().set(null);
            freeWith(function.signature()).add(function);
        }
        inUse.clear();
    }

    private Deque<Registered> freeWith(Signature signature) {
        return free.computeIfAbsent(signature, unused -> new ArrayDeque<>());
    }

    private Registered register(Signature signature) throws SQLException {
        Registered function = new Registered(signature.prefix() + "_" + ++count, signature, new AtomicReference<>());
        try (DuckDBScalarFunctionBuilder builder = DuckDBFunctions.scalarFunction();
                DuckDBLogicalType returned = Vectors.logicalType(signature.result())) {
            builder.withName(function.name()).withReturnType(returned);
            for (HiveType parameter : signature.parameters()) {
                try (DuckDBLogicalType type = Vectors.logicalType(parameter)) {
                    builder.withParameter(type);
                }
            }
            if (!signature.repeatable()) {
                builder.withVolatile();
            }
            builder.withVectorizedFunction((input, output) -> session.calledBack(() -> apply(function, input, output)));
            builder.register(session.connection());
        }
        return function;
    }

    private static long apply(Registered registered, DuckDBDataChunkReader input, DuckDBWritableVector output) {
        Body body = requireNonNull(registered.body().get());
        DuckSession.RowFunction function =
                Objects.requireNonNullElseGet(body.idle().poll(), body.instances());
        List<HiveType> parameters = registered.signature().parameters();
        DuckDBReadableVector[] vectors = new DuckDBReadableVector[parameters.size()];
        Arrays.setAll(vectors, input::vector);
        @Nullable Object[] arguments = new Object[vectors.length];
        long rows = input.rowCount();
        for (long row = 0; row < rows; row++) {
            for (int i = 0; i < vectors.length; i++) {
                arguments[i] = Vectors.read(parameters.get(i), vectors[i], row);
            }
            Vectors.write(registered.signature().result(), output, row, function.apply(arguments));
        }
        body.idle().push(function);
        return rows;
    }
}
