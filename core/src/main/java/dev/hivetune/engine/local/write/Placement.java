package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.plan.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Plans the move of staged files into a table's partitions, and records those partitions. */
record Placement(Session session, Transaction transaction, WriteTarget target) {
    void place(Map<List<String>, List<Path>> staged) throws IOException {
        StoredTable table = transaction.current(target.table());
        PartitionKeys keys = new PartitionKeys(session, table);
        if (staged.isEmpty() && session.settings().isOn(HiveSetting.ERROR_ON_EMPTY_PARTITION)) {
            throw new Refusal(target.span(), "this writes no partition, and hive.error.on.empty.partition is true");
        }
        List<StoredPartition> written = new ArrayList<>();
        for (Map.Entry<List<String>, List<Path>> entry : staged.entrySet()) {
            StoredPartition partition = keys.existingOrNew(entry.getKey());
            if (target.overwrite()) {
                transaction.files().clear(partition.location());
            } else {
                requireAppendable(table, partition);
                transaction.files().create(partition.location());
            }
            for (Path file : entry.getValue()) {
                transaction.files().add(file, partition.location());
            }
            // As in Hive, a partition that is written takes over the table's format, but keeps its own columns.
            written.add(table.withLayout(
                    partition,
                    table.layout().withColumns(table.layoutOf(partition).columns())));
        }
        if (table.isPartitioned()) {
            transaction.update(table.plus(written));
        }
    }

    private void requireAppendable(StoredTable table, StoredPartition partition) throws IOException {
        boolean immutable = Boolean.parseBoolean(table.properties().get("immutable"));
        boolean otherFormat =
                !table.layoutOf(partition).inputFormat().equals(table.layout().inputFormat());
        if ((immutable || otherFormat)
                && !Folders.dataFiles(session.path(partition.location())).isEmpty()) {
            throw new Refusal(
                    target.span(),
                    immutable
                            ? table.name() + " is immutable and has rows; only an overwrite can change it"
                            : "the files in " + partition.location()
                                    + " have another format than the table has now; only an overwrite can change them");
        }
    }
}
