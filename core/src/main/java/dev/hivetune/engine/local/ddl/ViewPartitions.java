package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Name;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The partitions of a view are only names in the catalog, which schedulers wait for. They change none of its rows. */
record ViewPartitions(Session session, StoredView view) {
    /** Of PARTITIONED ON. */
    static List<String> keys(List<Name> names, List<StoredColumn> columns) {
        List<String> keys = Name.keys(names);
        int first = columns.size() - keys.size();
        if (first < 1) {
            throw new Refusal(names.get(0).span(), "a view needs a column that is not a partition column");
        }
        if (!StoredColumn.names(columns.subList(first, columns.size())).equals(keys)) {
            throw new Refusal(names.get(0).span(), "PARTITIONED ON must name the view's last columns, in their order");
        }
        return keys;
    }

    StoredView add(Alteration.AddPartitions add) {
        PartitionKeys keys = new PartitionKeys(session, PartitionKeys.outline(view));
        Set<List<String>> all = new LinkedHashSet<>(view.partitions());
        for (Alteration.NewPartition partition : add.partitions()) {
            if (partition.location().isPresent()) {
                throw new Refusal(partition.spec().span(), "the partition of a view has no LOCATION");
            }
            List<String> values = keys.values(partition.spec());
            if (!all.add(values) && !add.ifNotExists()) {
                throw PartitionAlteration.exists(keys, partition.spec(), values);
            }
        }
        return view.withPartitions(List.copyOf(all));
    }

    StoredView drop(Alteration.DropPartitions drop) {
        PartitionKeys keys = new PartitionKeys(session, PartitionKeys.outline(view));
        return view.withPartitions(keys.table().minus(Removal.named(session, keys, drop)).partitions().stream()
                .map(StoredPartition::values)
                .toList());
    }
}
