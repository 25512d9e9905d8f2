package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.RowWriter;
import dev.hivetune.plan.Refusal;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stages one query's rows as the files of a table's partitions and buckets, and plans their move into place. */
public final class TableWriter {
    private record Cap(String setting, String byDefault) {}

    private static final Cap IN_ALL = new Cap("hive.exec.max.dynamic.partitions", "1000");
    private static final Cap PER_NODE = new Cap("hive.exec.max.dynamic.partitions.pernode", "100");
    private static final int MAX_OPEN_FILES = 1000;

    private final Session session;
    private final Queries queries;
    private final Transaction transaction;
    private final WriteTarget target;
    private final StoredTable table;
    private final PartitionKeys keys;
    private final RowWriter writer;
    private final ToIntFunction<List<@Nullable Object>> bucketOf;
    private final Map<List<String>, List<Path>> staged = new LinkedHashMap<>();

    /** The open files of each partition, by bucket. */
    private final Map<List<String>, Map<Integer, RowWriter.OpenFile>> open = new HashMap<>();

    public TableWriter(Session session, Queries queries, Transaction transaction, WriteTarget target) {
        this.session = session;
        this.queries = queries;
        this.transaction = transaction;
        this.target = target;
        this.table = transaction.current(target.table());
        this.keys = new PartitionKeys(session, table);
        this.writer = new RowWriter(session.format(table, table.layout()));
        this.bucketOf = table.buckets().map(writer::bucketing).orElse(row -> 0);
    }

    public void write(CompiledQuery query) throws IOException {
        RowRules rules = new RowRules(queries, target);
        rules.check(query);
        if (target.dynamicColumns().isEmpty()) {
            // Even with no rows, the partition is made or emptied. One that must not be is refused before the query
            // runs.
            staged.put(target.fixedKeys(), new ArrayList<>());
            transaction
                    .files()
                    .requireChangeable(keys.existingOrNew(target.fixedKeys()).location());
        }
        Optional<TextLines> lines = TextLines.of(queries, table, session.format(table, table.layout()));
        Closeable files = this::closeFiles;
        try (files) {
            if (lines.isPresent()) {
                writeLines(lines.get().from(query, target));
            } else {
                writeRows(query, rules);
            }
        }
        new Placement(session, transaction, target).place(staged);
    }

    /** An open text file costs so little that the rows need no sorting, unless there may be very many partitions. */
    private void writeLines(CompiledQuery lines) {
        List<Integer> dynamic =
                IntStream.range(0, target.dynamicColumns().size()).boxed().toList();
        boolean sorted = Math.min(valueOf(IN_ALL), valueOf(PER_NODE)) > MAX_OPEN_FILES
                || session.settings().isOn("hive.exec.compress.output", false);
        queries.run(
                sorted ? inWritingOrder(lines, dynamic) : lines,
                values -> fileOf(partitionOf(values, dynamic, lines.types()), 0, sorted)
                        .writeLine(String.valueOf(values.get(dynamic.size()))));
    }

    private void writeRows(CompiledQuery query, RowRules rules) {
        List<Integer> dynamic = target.dynamicColumns().stream()
                .map(column -> target.indexOf(column.name()))
                .toList();
        queries.run(inWritingOrder(query, dynamic), values -> {
            List<@Nullable Object> row = rules.completed(values);
            fileOf(partitionOf(values, dynamic, query.types()), bucketOf.applyAsInt(row), true)
                    .write(row);
        });
    }

    /** One partition after the other, so that one is open at a time; within it, the query's order unless the table has its own. */
    private CompiledQuery inWritingOrder(CompiledQuery query, List<Integer> dynamic) {
        List<String> order = new ArrayList<>(dynamic.stream()
                .filter(index -> index >= 0)
                .map(index -> "c" + index)
                .toList());
        for (Buckets.Order key : table.buckets().map(Buckets::sortedBy).orElse(List.of())) {
            if (target.indexOf(key.column()) >= 0) {
                order.add("c" + target.indexOf(key.column())
                        + (key.descending() ? " DESC NULLS LAST" : " ASC NULLS FIRST"));
            }
        }
        if (order.isEmpty()) {
            return query;
        }
        String sql = "SELECT * EXCLUDE (place) FROM (SELECT *, row_number() OVER () AS place FROM (" + query.storedSql()
                + ")) ORDER BY " + String.join(", ", order) + ", place";
        return new CompiledQuery(sql, query.names(), query.types(), query.hiveCalls());
    }

    private List<String> partitionOf(List<@Nullable Object> values, List<Integer> dynamic, List<HiveType> types) {
        if (dynamic.isEmpty()) {
            return target.fixedKeys();
        }
        List<String> partition = new ArrayList<>(target.fixedKeys());
        dynamic.forEach(index -> partition.add(
                index < 0 ? keys.names().defaultName() : keys.names().text(types.get(index), values.get(index))));
        return partition;
    }

    /** With {@code sorted} rows, a new partition means that the others are complete. */
    private RowWriter.OpenFile fileOf(List<String> partition, int bucket, boolean sorted) {
        Map<Integer, RowWriter.OpenFile> buckets = open.get(partition);
        if (buckets == null) {
            if (sorted) {
                closeFiles();
            }
            buckets = new HashMap<>();
            open.put(partition, buckets);
        }
        RowWriter.OpenFile file = buckets.get(bucket);
        if (file == null) {
            file = writer.open(newFile(partition, bucket));
            buckets.put(bucket, file);
        }
        return file;
    }

    private Path newFile(List<String> partition, int bucket) {
        List<Path> files = staged.computeIfAbsent(partition, unused -> new ArrayList<>());
        if (!target.dynamicColumns().isEmpty()) {
            requireAtMost(staged.size(), IN_ALL);
            // Hive counts these before it opens the next one, and so lets one more pass.
            requireAtMost(staged.size() - 1, PER_NODE);
        }
        try {
            Path file = transaction
                    .files()
                    .stage(keys.existingOrNew(partition).location())
                    .resolve(writer.fileName(bucket));
            files.add(file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void requireAtMost(int count, Cap cap) {
        if (count > valueOf(cap)) {
            throw new Refusal(
                    target.span(),
                    "this writes more than the " + valueOf(cap) + " dynamic partitions that " + cap.setting()
                            + " allows");
        }
    }

    private long valueOf(Cap cap) {
        String value = session.settings().get(cap.setting()).orElse(cap.byDefault());
        if (!value.matches("[0-9]{1,18}")) {
            throw new Refusal(target.span(), cap.setting() + " is '" + value + "', which is not a number");
        }
        return Long.parseLong(value);
    }

    /** Closes every file, even if one fails. */
    private void closeFiles() {
        List<RowWriter.OpenFile> files = open.values().stream()
                .flatMap(buckets -> buckets.values().stream())
                .toList();
        open.clear();
        HiveFailure first = null;
        for (RowWriter.OpenFile file : files) {
            try {
                file.close();
            } catch (HiveFailure e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }
}
