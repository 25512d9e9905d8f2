package dev.hivetune.verify.program;

import dev.hivetune.catalog.TableName;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's rows at one point of a script. A write makes a new content and leaves the old one as it was. */
public final class TableContent {
    public sealed interface Origin {}

    /** The rows that the generated database has for a table. */
    public record Input(TableName table) implements Origin {}

    public record Empty() implements Origin {}

    /**
     * After an INSERT, whose query yields whole rows, partition keys and all.
     *
     * @param fixedKeys how many of the partition keys the statement gives, and their values
     */
    public record Written(TableContent before, Plan plan, boolean overwrite, List<@Nullable Object> fixedKeys)
            implements Origin {}

    private final RowType shape;
    private final Origin origin;

    TableContent(RowType shape, Origin origin) {
        this.shape = shape;
        this.origin = origin;
    }

    public RowType shape() {
        return shape;
    }

    public Origin origin() {
        return origin;
    }

    /** OVERWRITE replaces the partition that is named in full, or else those that get a row. */
    List<Row> after(Written write, List<Row> before, List<Row> selected) {
        List<Row> added = selected.stream().map(this::withDefaultPartition).toList();
        Set<List<@Nullable Object>> replaced =
                added.stream().map(this::partitionOf).collect(Collectors.toCollection(HashSet::new));
        if (write.fixedKeys().size() == shape.partitionKeys()) {
            replaced.add(write.fixedKeys());
        }
        return Stream.concat(
                        before.stream().filter(row -> !write.overwrite() || !replaced.contains(partitionOf(row))),
                        added.stream())
                .toList();
    }

    private List<@Nullable Object> partitionOf(Row row) {
        return row.cells().subList(shape.storedColumns(), shape.size());
    }

    private Row withDefaultPartition(Row row) {
        Row stored = row;
        for (int key = shape.storedColumns(); key < shape.size(); key++) {
            if (shape.type(key).isText() && (row.get(key) == null || "".equals(row.get(key)))) {
                stored = stored.with(key, PartitionNames.DEFAULT);
            }
        }
        return stored;
    }
}
