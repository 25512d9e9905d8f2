package dev.hivetune.engine.local.duck;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The table function that reads rows straight from Java's lists, which costs far less than planning them as SQL. */
final class JavaRows implements DuckDBTableFunction<JavaRows.Request, Iterator<List<@Nullable Object>>, Void> {
    private static final String NAME = "java_rows";

    record Request(List<HiveType> types, List<List<@Nullable Object>> rows) {}

    private final DuckSession session;
    private final List<Request> requests = new ArrayList<>();

    JavaRows(DuckSession session) {
        this.session = session;
    }

    String relation(Request request, IntFunction<String> names) {
        session.defineTable(NAME, this);
        requests.add(request);
        return IntStream.range(0, request.types().size())
                .mapToObj(column ->
                        Encoding.fromWire(request.types().get(column), "c" + column) + " AS " + names.apply(column))
                .collect(joining(", ", "(SELECT ", " FROM " + NAME + "(" + (requests.size() - 1) + "))"));
    }

    void release() {
        requests.clear();
    }

    @Override
    public Request bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        Request request = requests.get(info.getParameter(0).getInt());
        for (int column = 0; column < request.types().size(); column++) {
            try (DuckDBLogicalType type = Vectors.logicalType(request.types().get(column))) {
                info.addResultColumn("c" + column, type);
            }
        }
        info.setCardinality(1L + request.rows().size(), false);
        return request;
    }

    @Override
    public Iterator<List<@Nullable Object>> init(DuckDBTableFunctionInitInfo info) {
        return info.<Request>getBindData().rows().iterator();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
        Iterator<List<@Nullable Object>> remaining = info.getInitData();
        return remaining.hasNext() ? session.calledBack(() -> fill(info.getBindData(), remaining, output)) : 0;
    }

    private static long fill(
            Request request, Iterator<List<@Nullable Object>> remaining, DuckDBDataChunkWriter output) {
        DuckDBWritableVector[] vectors =
                new DuckDBWritableVector[request.types().size()];
        Arrays.setAll(vectors, output::vector);
        long count = 0;
        for (; remaining.hasNext() && count < output.capacity(); count++) {
            List<@Nullable Object> row = remaining.next();
            for (int i = 0; i < vectors.length; i++) {
                Vectors.write(request.types().get(i), vectors[i], count, row.get(i));
            }
        }
        return count;
    }
}
