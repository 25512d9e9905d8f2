package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.format.RowWriter;
import dev.hivetune.hive.format.TableFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    private final TableFormat format;
    private final PartitionKeys keys;

    public TableWriter(Session session, Queries queries, Transaction transaction, WriteTarget target) {
        this.session = session;
        this.queries = queries;
        this.transaction = transaction;
        this.target = target;
        this.table = transaction.current(target.table());
        this.format = session.format(table, table.layout());
        this.keys = new PartitionKeys(session, table);
    }

    public void write(CompiledQuery query) throws IOException {
        RowWriter writer = session.writer(format);
        RowRules rules = new RowRules(queries, target);

        Optional<TextLines> lines = TextLines.of(queries, table, format);
        StagedFiles files = new StagedFiles(transaction.files(), session.settings(), target, keys, writer);
        try (files) {
            if (lines.isPresent()) {
                writeLines(lines.get().from(query, target), files);
            } else {
                writeRows(
                        rules.judging(query),
                        rules,
                        table.buckets().map(writer::bucketing).orElse(row -> 0),
                        files);
            }
        }
        new Placement(session, transaction, target).place(files.byPartition());
    }

    /** An open text file costs so little that the rows need no sorting, unless there may be very many partitions. */
    private void writeLines(CompiledQuery lines, StagedFiles files) {
        List<Integer> dynamic =
                IntStream.range(0, target.dynamicColumns().size()).boxed().toList();
        boolean sorted = !files.canAllBeOpen() || session.settings().isOn(HiveSetting.COMPRESS_OUTPUT);
        queries.run(
                sorted ? inWritingOrder(lines, dynamic) : lines,
                values -> files.of(partitionOf(values, dynamic, lines.types()), 0, sorted)
                        .writeLine(String.valueOf(values.get(dynamic.size()))));
    }

    private void writeRows(
            CompiledQuery query, RowRules rules, ToIntFunction<List<@Nullable Object>> bucketOf, StagedFiles files) {
        List<Integer> dynamic = target.dynamicColumns().stream()
                .map(column -> target.indexOf(column.name()))
                .toList();
        queries.run(inWritingOrder(query, dynamic), values -> {
            List<@Nullable Object> row = rules.completed(values);
            files.of(partitionOf(values, dynamic, query.types()), bucketOf.applyAsInt(row), true)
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
}
