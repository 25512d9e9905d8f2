package dev.hivetune.verify.program;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.duck.Vectors;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.Shape;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;

/** The DuckDB table function that reads rows straight from Java's lists. Loading tables would cost more than the queries. */
final class MemoryRows implements DuckDBTableFunction<MemoryRows.Request, Iterator<Row>, Void> {
    private static final String NAME = "memory_rows";

    record Request(Content content, List<Integer> columns) {}

    private final List<Request> requests = new ArrayList<>();
    private final Map<Content, List<Row>> rows = new HashMap<>();

    MemoryRows(DuckSession session) {
        try (DuckDBTableFunctionBuilder builder = DuckDBFunctions.tableFunction()) {
            builder.withName(NAME)
                    .withParameter(DuckDBColumnType.INTEGER)
                    .withFunction(this)
                    .register(session.connection());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** SQL for some columns of a content, whatever rows it has when the query runs. */
    String relation(Content content, List<String> names) {
        Shape shape = content.shape();
        // Even a scan that reads nothing needs a column to count its rows by.
        List<Integer> columns = names.isEmpty()
                ? List.of(0)
                : names.stream().map(shape.names()::indexOf).toList();
        requests.add(new Request(content, columns));
        return columns.stream()
                .map(column -> Encoding.fromWire(shape.type(column), "c" + column) + " AS "
                        + Encoding.identifier(shape.name(column)))
                .collect(joining(", ", "(SELECT ", " FROM " + NAME + "(" + (requests.size() - 1) + "))"));
    }

    void set(Content content, List<Row> current) {
        rows.put(content, current);
    }

    void clear() {
        requests.clear();
        rows.clear();
    }

    @Override
    public Request bind(DuckDBTableFunctionBindInfo info) throws SQLException {
        Request request = requests.get(info.getParameter(0).getInt());
        for (int column : request.columns()) {
            try (DuckDBLogicalType type =
                    Vectors.logicalType(request.content().shape().type(column))) {
                info.addResultColumn("c" + column, type);
            }
        }
        return request;
    }

    @Override
    public Iterator<Row> init(DuckDBTableFunctionInitInfo info) {
        return rows.getOrDefault(info.<Request>getBindData().content(), List.of())
                .iterator();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
        Request request = info.getBindData();
        Iterator<Row> remaining = info.getInitData();
        DuckDBWritableVector[] vectors =
                new DuckDBWritableVector[remaining.hasNext() ? request.columns().size() : 0];
        Arrays.setAll(vectors, output::vector);
        long count = 0;
        for (; remaining.hasNext() && count < output.capacity(); count++) {
            Row row = remaining.next();
            for (int i = 0; i < vectors.length; i++) {
                int column = request.columns().get(i);
                Vectors.write(request.content().shape().type(column), vectors[i], count, row.get(column));
            }
        }
        return count;
    }
}
