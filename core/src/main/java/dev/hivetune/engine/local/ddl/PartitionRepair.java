package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.warehouse.Folders;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Utility;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** MSCK: compares a table's partitions with its folders. */
public record PartitionRepair(Session session) {
    public void check(Utility.CheckPartitions check) throws IOException {
        StoredTable table = session.table(check.table());
        if (!table.isPartitioned()) {
            return;
        }
        PartitionKeys keys = new PartitionKeys(session, table);
        Map<List<String>, StoredPartition> unknown = new LinkedHashMap<>();
        find(keys, table.location(), List.of(), check.table().span(), unknown);
        table.partitions().forEach(partition -> unknown.remove(partition.values()));
        List<StoredPartition> gone = table.partitions().stream()
                .filter(partition -> !Files.exists(session.path(partition.location())))
                .toList();
        if (!check.repair()) {
            unknown.keySet()
                    .forEach(values -> session.notice(table.name() + ": not in the catalog: " + keys.path(values)));
            gone.forEach(
                    partition -> session.notice(table.name() + ": has no folder: " + keys.path(partition.values())));
            return;
        }
        StoredTable repaired =
                table.plus(check.add() ? unknown.values() : List.of()).minus(check.drop() ? gone : List.of());
        session.change(transaction -> transaction.update(repaired));
    }

    private void find(
            PartitionKeys keys,
            Location folder,
            List<String> above,
            Span span,
            Map<List<String>, StoredPartition> found)
            throws IOException {
        session.stopIfCancelled();
        List<StoredColumn> columns = keys.table().partitionColumns();
        if (above.size() == columns.size()) {
            StoredPartition twin = found.put(above, new StoredPartition(above, folder, Optional.empty()));
            if (twin != null) {
                throw new Refusal(
                        span, twin.location() + " and " + folder + " are both the partition " + keys.path(above));
            }
            return;
        }
        String prefix = PartitionNames.escape(columns.get(above.size()).name()) + "=";
        for (Path child : Folders.visibleChildren(session.settledPath(folder))) {
            String name = Folders.name(child);
            boolean named = Files.isDirectory(child)
                    && name.length() > prefix.length()
                    && name.toLowerCase(Locale.ROOT).startsWith(prefix);
            Optional<String> value = named
                    ? keys.canonical(above.size(), PartitionNames.unescape(name.substring(prefix.length())))
                    : Optional.empty();
            if (value.isPresent()) {
                find(
                        keys,
                        folder.child(name),
                        Stream.concat(above.stream(), value.stream()).toList(),
                        span,
                        found);
            } else if (session.settings()
                    .value(HiveSetting.MSCK_PATH_VALIDATION)
                    .equalsIgnoreCase("throw")) {
                throw new Refusal(
                        span,
                        child + " is not a folder named " + prefix
                                + "VALUE, with a value of the column's type; SET hive.msck.path.validation=skip to pass over such");
            }
        }
    }
}
