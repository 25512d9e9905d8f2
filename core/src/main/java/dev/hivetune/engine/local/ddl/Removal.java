package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.PartitionSpec;
import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** DROP TABLE, DROP VIEW, DROP PARTITION and TRUNCATE. */
public record Removal(Session session, Transaction transaction) {
    public void drop(Statement.DropTable drop) throws IOException {
        TableName name = session.resolve(drop.name());
        session.failedLookups().noteDropped(name);
        Optional<StoredTable> table = session.findTable(name);
        boolean isView = session.findView(name).isPresent();
        if (drop.view() && isView) {
            transaction.forget(name);
        } else if (!drop.view() && table.isPresent()) {
            drop(table.get());
        } else if (!drop.ifExists() && (isView || table.isPresent())) {
            throw new Refusal(
                    drop.name().span(), name + (isView ? " is a view; use DROP VIEW" : " is a table; use DROP TABLE"));
        } else if (!drop.ifExists() && !session.ignoresMissing()) {
            throw new Refusal(drop.name().span(), "there is no " + (drop.view() ? "view " : "table ") + name);
        }
    }

    void drop(StoredTable table) throws IOException {
        if (table.ownsFiles()) {
            for (StoredPartition partition : table.partitions()) {
                if (!table.location().contains(partition.location())) {
                    transaction.files().remove(partition.location());
                }
            }
            transaction.files().remove(table.location());
        }
        transaction.forget(table.name());
    }

    static Set<StoredPartition> named(Session session, PartitionKeys keys, Alteration.DropPartitions drop) {
        Set<StoredPartition> dropped = new LinkedHashSet<>();
        for (PartitionSpec spec : drop.partitions()) {
            for (PartitionSpec.Entry entry : spec.entries()) {
                if (entry.value().isEmpty()) {
                    throw new Refusal(entry.column().span(), entry.column().key() + " needs a value to compare with");
                }
            }
            List<StoredPartition> matching = keys.matching(spec);
            if (matching.isEmpty() && !drop.ifExists() && !session.ignoresMissing()) {
                throw new Refusal(spec.span(), keys.table().name() + " has no such partition");
            }
            dropped.addAll(matching);
        }
        return dropped;
    }

    void dropPartitions(StoredTable table, Alteration.DropPartitions drop) throws IOException {
        Set<StoredPartition> dropped = named(session, new PartitionKeys(session, table), drop);
        if (table.ownsFiles()) {
            List<Location> locations =
                    dropped.stream().map(StoredPartition::location).toList();
            for (Location location : locations) {
                transaction.files().remove(location);
            }
            transaction.files().removeEmptyParents(locations, table.location());
        }
        transaction.update(table.minus(dropped));
    }

    public void truncate(Statement.Truncate truncate) throws IOException {
        StoredTable table = session.table(truncate.table());
        if (!truncate.columns().isEmpty()) {
            throw new Refusal(truncate.columns().get(0).span(), "the embedded engine cannot truncate single columns");
        }
        if (!table.ownsFiles()) {
            throw new Refusal(
                    truncate.table().span(), table.name() + " is external, and Hive truncates only managed tables");
        }
        List<StoredPartition> parts = truncate.partition()
                .map(new PartitionKeys(session, table)::matching)
                .orElse(table.parts());
        if (parts.isEmpty() && truncate.partition().isPresent()) {
            throw new Refusal(truncate.partition().get().span(), table.name() + " has no such partition");
        }
        for (StoredPartition part : parts) {
            transaction.files().clear(part.location());
        }
    }
}
