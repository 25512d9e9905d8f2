package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.warehouse.Commit;
import dev.hivetune.hive.HiveFailure;
import dev.hivetune.hive.format.RowWriter;
import dev.hivetune.plan.Refusal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The new files of one write: one for each partition and bucket that gets a row, within Hive's caps on partitions. */
final class StagedFiles implements AutoCloseable {
    private static final int MAX_OPEN_FILES = 1000;

    private final Commit commit;
    private final Settings settings;
    private final WriteTarget target;
    private final PartitionKeys keys;
    private final RowWriter writer;
    private final Map<List<String>, List<Path>> staged = new LinkedHashMap<>();

    /** The open files of each partition, by bucket. */
    private final Map<List<String>, Map<Integer, RowWriter.OpenFile>> open = new HashMap<>();

    StagedFiles(Commit commit, Settings settings, WriteTarget target, PartitionKeys keys, RowWriter writer)
            throws IOException {
        this.commit = commit;
        this.settings = settings;
        this.target = target;
        this.keys = keys;
        this.writer = writer;
        if (target.dynamicColumns().isEmpty()) {
            // Even with no rows, the partition is made or emptied. One that must not be is refused before the query
            // runs.
            staged.put(target.fixedKeys(), new ArrayList<>());
            commit.requireChangeable(keys.existingOrNew(target.fixedKeys()).location());
        }
    }

    Map<List<String>, List<Path>> byPartition() {
        return staged;
    }

    /** Whether the caps allow so few partitions that a file of each may stay open. */
    boolean canAllBeOpen() {
        return Math.min(
                        valueOf(HiveSetting.MAX_DYNAMIC_PARTITIONS),
                        valueOf(HiveSetting.MAX_DYNAMIC_PARTITIONS_PER_NODE))
                <= MAX_OPEN_FILES;
    }

    /** With {@code sorted} rows, a new partition means that the others are complete. */
    RowWriter.OpenFile of(List<String> partition, int bucket, boolean sorted) {
        if (sorted && !open.containsKey(partition)) {
            close();
        }
        Map<Integer, RowWriter.OpenFile> buckets = open.computeIfAbsent(partition, first -> new HashMap<>());
        return buckets.computeIfAbsent(bucket, first -> writer.open(newFile(partition, bucket)));
    }

    /** Closes every open file, even if one fails. */
    @Override
    public void close() {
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

    private Path newFile(List<String> partition, int bucket) {
        List<Path> files = staged.computeIfAbsent(partition, first -> new ArrayList<>());
        if (!target.dynamicColumns().isEmpty()) {
            requireAtMost(staged.size(), HiveSetting.MAX_DYNAMIC_PARTITIONS);
            // Hive counts these before it opens the next one, and so lets one more pass.
            requireAtMost(staged.size() - 1, HiveSetting.MAX_DYNAMIC_PARTITIONS_PER_NODE);
        }
        try {
            Path file = commit.stage(keys.existingOrNew(partition).location()).resolve(writer.fileName(bucket));
            files.add(file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void requireAtMost(int count, HiveSetting cap) {
        if (count > valueOf(cap)) {
            throw new Refusal(
                    target.span(),
                    "this writes more than the " + valueOf(cap) + " dynamic partitions that " + cap + " allows");
        }
    }

    private long valueOf(HiveSetting cap) {
        String value = settings.value(cap);
        if (!value.matches("[0-9]{1,18}")) {
            throw new Refusal(target.span(), cap + " is '" + value + "', which is not a number");
        }
        return Long.parseLong(value);
    }
}
