package dev.hivetune.engine.remote.metadata;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.engine.statistics.AcidLayout;
import dev.hivetune.syntax.Lazy;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Sizes one ACID table and its partitions, for which SHOW TABLE EXTENDED counts obsolete folders too. A listing tells
 * which folders were overwritten or compacted, but not which were aborted. The metastore's record, made at the last
 * commit, leaves the aborted ones out, but misses compactions and streamed rows. So both are asked.
 */
final class TransactionalSizes {
    private final Inquiry inquiry;
    private final TableName table;
    private final Lazy<OptionalLong> oldestUncommitted;
    private boolean mayList = true;

    TransactionalSizes(Inquiry inquiry, TableName table) {
        this.inquiry = inquiry;
        this.table = table;
        this.oldestUncommitted = new Lazy<>(inquiry::oldestUncommittedTransaction);
    }

    /** {@code clause} is the partition's, or empty. */
    TableStatistics.Size of(Description description, String clause) {
        Optional<AcidLayout> listed = listing(description);
        if (listed.isEmpty()) {
            return description.withRowsIfCurrent(unlisted(description, inquiry.filesNow(table, clause)));
        }
        AcidLayout current = listed.get().current();
        TableStatistics.Size recorded = description.recordedSize();
        TableStatistics.Size size =
                differsByWrites(recorded, listed.get()) && mayHoldUncommittedWrites(clause) ? recorded : current.size();
        // Hive 3's ANALYZE counts a deleted row twice: once where it was written, and once where it was deleted.
        return current.hasDeletions() ? size : description.withRowsIfCurrent(size);
    }

    /**
     * The record, unless the cleaner has since left less than that. Streaming makes no record, so one of nothing says
     * nothing about files that are there.
     */
    static TableStatistics.Size unlisted(Description description, TableStatistics.Size everything) {
        long recorded = description.recordedSize().bytes().orElse(0);
        if (everything.bytes().orElse(0) <= recorded) {
            return everything;
        }
        return recorded > 0 ? description.recordedSize() : TableStatistics.Size.UNKNOWN;
    }

    private static boolean differsByWrites(TableStatistics.Size recorded, AcidLayout listed) {
        long bytes = recorded.bytes().orElse(0);
        return bytes > 0
                && (bytes < listed.current().size().bytes().orElseThrow()
                        || recorded.equals(
                                listed.withoutLastOverwrite().current().size()));
    }

    /** A server that refuses once will again, and logs each refusal. */
    private Optional<AcidLayout> listing(Description description) {
        if (!mayList) {
            return Optional.empty();
        }
        Optional<AcidLayout> listed = inquiry.files(description.location()).map(AcidLayout::new);
        if (listed.isEmpty()) {
            mayList = false;
            inquiry.reportGap(
                    table, "the server would not list its files, so its size is the one that the metastore recorded");
        }
        return listed;
    }

    private boolean mayHoldUncommittedWrites(String clause) {
        OptionalLong began = oldestUncommitted.get();
        return began.isPresent()
                && began.getAsLong() <= inquiry.lastChange(table, clause).orElse(Long.MAX_VALUE);
    }
}
