package dev.hivetune.engine.local.write;

import static java.util.Objects.requireNonNull;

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
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Stages one query's rows as the files of a table's partitions and buckets, and plans their move into place. */
public final class TableWriter {
    private final Session session;
    private final Queries queries;
    private final Transaction transaction;
    private final WriteTarget target;
    private final StoredTable table;
    private final PartitionKeys keys;
    private final RowWriter writer;
    private final ToIntFunction<List<@Nullable Object>> bucketOf;
    private final Map<List<String>, List<Path>> staged = new LinkedHashMap<>();

    /** The files of the partition that rows are arriving for, by bucket, and their folder. */
    private final Map<Integer, RowWriter.OpenFile> open = new HashMap<>();

    private @Nullable List<String> current;
    private @Nullable Path folder;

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
            // Even with no rows, the partition is made or emptied.
            enter(target.fixedKeys());
        }
        Optional<TextLines> lines = TextLines.of(queries, table, session.format(table, table.layout()));
        if (lines.isPresent()) {
            int keyCount = target.dynamicColumns().size();
            stage(
                    lines.get().from(query, target),
                    IntStream.range(0, keyCount).boxed().toList(),
                    values -> fileOf(0).writeLine(String.valueOf(values.get(keyCount))));
        } else {
            stage(
                    query,
                    target.dynamicColumns().stream()
                            .map(column -> target.indexOf(column.name()))
                            .toList(),
                    values -> {
                        List<@Nullable Object> row = rules.completed(values);
                        fileOf(bucketOf.applyAsInt(row)).write(row);
                    });
        }
        new Placement(session, transaction, target).place(staged);
    }

    /** {@code dynamic} says where each dynamic partition column is among the query's, with -1 for nowhere. */
    private void stage(CompiledQuery query, List<Integer> dynamic, Consumer<List<@Nullable Object>> write)
            throws IOException {
        Closeable files = this::closeFiles;
        try (files) {
            queries.run(inWritingOrder(query, dynamic), values -> {
                try {
                    enter(partitionOf(values, dynamic, query.types()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                write.accept(values);
            });
        }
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

    private void enter(List<String> partition) throws IOException {
        if (partition.equals(current)) {
            return;
        }
        closeFiles();
        staged.putIfAbsent(partition, new ArrayList<>());
        if (!target.dynamicColumns().isEmpty()) {
            requireAtMost(staged.size(), "hive.exec.max.dynamic.partitions", 1000);
            // Hive counts these before it opens the next one, and so lets one more pass.
            requireAtMost(staged.size() - 1, "hive.exec.max.dynamic.partitions.pernode", 100);
        }
        current = partition;
        folder = transaction.files().stage(keys.existingOrNew(partition).location());
    }

    private void requireAtMost(int count, String setting, int byDefault) {
        String cap = session.settings().get(setting).orElse(String.valueOf(byDefault));
        if (!cap.matches("[0-9]{1,18}")) {
            throw new Refusal(target.span(), setting + " is '" + cap + "', which is not a number");
        }
        if (count > Long.parseLong(cap)) {
            throw new Refusal(
                    target.span(),
                    "this writes more than the " + cap + " dynamic partitions that " + setting + " allows");
        }
    }

    private RowWriter.OpenFile fileOf(int bucket) {
        return open.computeIfAbsent(bucket, this::openBucket);
    }

    private RowWriter.OpenFile openBucket(int bucket) {
        Path file = requireNonNull(folder).resolve(writer.fileName(bucket));
        requireNonNull(staged.get(current)).add(file);
        return writer.open(file);
    }

    /** Closes every file, even if one fails. */
    private void closeFiles() {
        List<RowWriter.OpenFile> files = List.copyOf(open.values());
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
