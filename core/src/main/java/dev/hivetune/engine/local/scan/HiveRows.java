package dev.hivetune.engine.local.scan;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Vectors;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.RowReader;
import dev.hivetune.hive.format.TableFormat;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** The DuckDB table function through which Hive's readers stream their rows, one file to a thread. */
final class HiveRows implements DuckDBTableFunction<HiveRows.Request, AtomicInteger, HiveRows.Cursor> {
    private static final String NAME = "hive_rows";

    /** A rough figure, so that DuckDB builds a join's hash table from the smaller side. */
    private static final int BYTES_PER_ROW = 30;

    /** A chunk of very long lines ends early, or they would not fit in memory. */
    private static final int MOST_BYTES_IN_A_CHUNK = 8 << 20;

    record Request(TableFormat format, List<Path> files, List<Integer> wanted, List<HiveType> types) {}

    /** Where one thread is. */
    static final class Cursor {
        private @Nullable RowReader reader;
        private int file;
    }

    private final DuckSession duck;
    private final Runnable stopIfCancelled;
    private final List<Request> requests = new ArrayList<>();
    private final Set<RowReader> open = ConcurrentHashMap.newKeySet();

    HiveRows(DuckSession duck, Runnable stopIfCancelled) {
        this.stopIfCancelled = stopIfCancelled;
        this.duck = duck;
    }

    /** Valid until {@link #release}. */
    String call(TableFormat format, List<Path> files, List<Integer> wanted) {
        duck.defineTable(NAME, this);
        List<HiveType> types = format.types();
        requests.add(new Request(
                format, files, wanted, wanted.stream().map(types::get).toList()));
        return NAME + "(" + (requests.size() - 1) + ")";
    }

    /** After a statement, which a LIMIT or a failure may have ended in the middle of a file. */
    void release() {
        requests.clear();
        List.copyOf(open).forEach(this::close);
    }

    @Override
    public Request bind(DuckDBTableFunctionBindInfo info) throws SQLException, IOException {
        Request request = requests.get(info.getParameter(0).getInt());
        for (int i = 0; i < request.wanted().size(); i++) {
            try (DuckDBLogicalType type = Vectors.logicalType(request.types().get(i))) {
                info.addResultColumn("c" + request.wanted().get(i), type);
            }
        }
        info.addResultColumn("file_index", DuckDBColumnType.INTEGER);
        long bytes = 0;
        for (Path file : request.files()) {
            bytes += Files.size(file);
        }
        info.setCardinality(1 + bytes / BYTES_PER_ROW, false);
        return request;
    }

    @Override
    public AtomicInteger init(DuckDBTableFunctionInitInfo info) {
        info.setMaxThreads(info.<Request>getBindData().files().size());
        return new AtomicInteger();
    }

    @Override
    public Cursor localInit(DuckDBTableFunctionInitInfo info) {
        return new Cursor();
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter output) {
        Request request = info.getBindData();
        // DuckDB's threads have no class loader, and Hadoop finds its codecs through it.
        Thread.currentThread().setContextClassLoader(request.format().classes());
        return duck.calledBack(() -> fill(request, info.getInitData(), info.getLocalInitData(), output));
    }

    /** A chunk holds rows of one file. */
    private long fill(Request request, AtomicInteger nextFile, Cursor cursor, DuckDBDataChunkWriter output) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        while (rows.isEmpty()) {
            RowReader reader = cursor.reader;
            if (reader == null) {
                cursor.file = nextFile.getAndIncrement();
                if (cursor.file >= request.files().size()) {
                    return 0;
                }
                reader = RowReader.open(
                        request.format(), request.files().get(cursor.file), request.wanted(), stopIfCancelled);
                open.add(reader);
                cursor.reader = reader;
            }
            if (!read(reader, rows, output.capacity())) {
                close(reader);
                cursor.reader = null;
            }
        }
        int width = request.types().size();
        for (int column = 0; column < width; column++) {
            write(rows, column, request.types().get(column), output.vector(column));
        }
        DuckDBWritableVector fileIndexes = output.vector(width);
        IntStream.range(0, rows.size()).forEach(row -> fileIndexes.setInt(row, cursor.file));
        return rows.size();
    }

    /** False at the end of the file. */
    private static boolean read(RowReader reader, List<List<@Nullable Object>> rows, long capacity) {
        long enough = reader.textBytes() + MOST_BYTES_IN_A_CHUNK;
        while (rows.size() < capacity && reader.textBytes() < enough) {
            Optional<List<@Nullable Object>> row = reader.next();
            if (row.isEmpty()) {
                return false;
            }
            rows.add(row.get());
        }
        return true;
    }

    /** Strings cross to DuckDB in one call, since each call costs more than the copying. */
    private static void write(
            List<List<@Nullable Object>> rows, int column, HiveType type, DuckDBWritableVector vector) {
        if (type.isText()) {
            vector.setStringUtf8Batch(
                    0,
                    rows.stream()
                            .map(row -> row.get(column) instanceof String text
                                    ? text.getBytes(StandardCharsets.UTF_8)
                                    : null)
                            .toArray(byte[][]::new));
            return;
        }
        for (int row = 0; row < rows.size(); row++) {
            Vectors.write(type, vector, row, rows.get(row).get(column));
        }
    }

    private void close(RowReader reader) {
        open.remove(reader);
        reader.close();
    }
}
