package dev.hivetune.engine.local.duck;

import dev.hivetune.hive.HiveType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** A query that DuckDB has planned. Each run sees the tables as they are then. */
public final class PreparedQuery implements AutoCloseable {
    private final DuckSession session;
    private final DuckDBPreparedStatement statement;
    private final List<HiveType> types;

    PreparedQuery(DuckSession session, DuckDBPreparedStatement statement, List<HiveType> types) {
        this.session = session;
        this.statement = statement;
        this.types = List.copyOf(types);
    }

    /** Hands over each row of plain values as it arrives. */
    public void run(Consumer<List<@Nullable Object>> rows) {
        session.start(statement);
        try (DuckDBChunkedResult result = statement.query()) {
            while (advance(result)) {
                read(result.chunk(), rows);
            }
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    /** All the rows at once. */
    public List<List<@Nullable Object>> rows() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        run(rows::add);
        return rows;
    }

    @Override
    public void close() {
        try {
            statement.close();
        } catch (SQLException e) {
            throw session.failure(e);
        }
    }

    private boolean advance(DuckDBChunkedResult result) {
        try {
            return result.nextChunk();
        } catch (RuntimeException e) {
            throw session.failure(e);
        }
    }

    private void read(DuckDBDataChunkReader chunk, Consumer<List<@Nullable Object>> rows) {
        DuckDBReadableVector[] vectors = new DuckDBReadableVector[types.size()];
        Arrays.setAll(vectors, chunk::vector);
        for (long row = 0; row < chunk.rowCount(); row++) {
            List<@Nullable Object> values = new ArrayList<>(vectors.length);
            for (int i = 0; i < vectors.length; i++) {
                values.add(Vectors.read(types.get(i), vectors[i], row));
            }
            rows.accept(values);
        }
    }
}
