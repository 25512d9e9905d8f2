package dev.hivetune.engine.local.ddl;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.WriteConstraints;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.write.Layouts;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.hive.format.HiveDefaults;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Constraint;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Changes to columns, SerDe and file format. They touch no file, and without CASCADE no existing partition. */
record LayoutAlteration(Session session, Source source, StoredTable table, Statement.AlterTable alter) {
    static boolean handles(Alteration alteration) {
        return alteration instanceof Alteration.AddColumns
                || alteration instanceof Alteration.ChangeColumn
                || alteration instanceof Alteration.SetSerde
                || alteration instanceof Alteration.SetFileFormat
                || (alteration instanceof Alteration.SetProperties set && set.ofSerde())
                || (alteration instanceof Alteration.UnsetProperties unset && unset.ofSerde());
    }

    StoredTable applied() {
        if (alter.partition().isPresent()) {
            List<StoredPartition> named =
                    new PartitionKeys(session, table).matching(alter.partition().get());
            if (named.isEmpty()) {
                throw new Refusal(alter.partition().get().span(), table.name() + " has no such partition");
            }
            return table.plus(named.stream()
                    .map(partition -> table.withLayout(partition, changed(table.layoutOf(partition))))
                    .toList());
        }
        FileLayout declared = changed(table.layout());
        FileLayout layout = declared.withColumns(
                session.format(declared, declared, table.properties()).effectiveColumns());
        requireCompatible(layout.columns());
        StoredTable altered = withColumnFacts(table.withLayout(layout));
        if (!cascades()) {
            return altered;
        }
        return altered.withPartitions(altered.partitions().stream()
                .map(partition -> altered.withLayout(
                        partition, altered.layoutOf(partition).withColumns(layout.columns())))
                .toList());
    }

    private boolean cascades() {
        return (alter.alteration() instanceof Alteration.AddColumns add && add.cascade())
                || (alter.alteration() instanceof Alteration.ChangeColumn change && change.cascade());
    }

    private FileLayout changed(FileLayout layout) {
        Alteration alteration = alter.alteration();
        Map<String, String> properties = new HashMap<>(layout.serdeProperties());
        if (alteration instanceof Alteration.AddColumns add) {
            List<StoredColumn> columns = new ArrayList<>(add.replace() ? List.of() : layout.columns());
            columns.addAll(StoredColumn.of(add.columns()));
            if (columns.size() < layout.columns().size() && evolves(layout)) {
                throw new Refusal(alter.span(), "Hive cannot drop a column of an ORC table");
            }
            Checks.requireValid(columns, alter.table().span());
            return layout.withColumns(columns);
        }
        if (alteration instanceof Alteration.ChangeColumn change) {
            return layout.withColumns(changed(layout, change));
        }
        if (alteration instanceof Alteration.SetFileFormat set) {
            return keepingOrc(layout, Layouts.withFileFormat(layout, set.format()));
        }
        if (alteration instanceof Alteration.SetSerde set) {
            properties.putAll(session.asKept(set.properties(), set.serde()));
            return keepingOrc(layout, layout.withSerde(set.serde(), properties));
        }
        if (alteration instanceof Alteration.SetProperties set) {
            properties.putAll(session.asKept(set.properties(), layout.serde()));
        } else if (alteration instanceof Alteration.UnsetProperties unset) {
            unset.keys()
                    .forEach(key ->
                            properties.remove(session.spelling(layout.serde()).swapped(key)));
        }
        return layout.withSerde(layout.serde(), properties);
    }

    private FileLayout keepingOrc(FileLayout old, FileLayout changed) {
        if (evolves(old) && !changed.serde().equals(old.serde())) {
            throw new Refusal(
                    alter.span(),
                    "Hive cannot give an ORC table another format while hive.exec.schema.evolution is true");
        }
        return changed;
    }

    private List<StoredColumn> changed(FileLayout layout, Alteration.ChangeColumn change) {
        List<StoredColumn> columns = new ArrayList<>(layout.columns());
        int place = indexOf(columns, change.old());
        StoredColumn old = columns.remove(place);
        if (change.first() || change.after().isPresent()) {
            if (evolves(layout)) {
                throw new Refusal(alter.span(), "Hive cannot reorder the columns of an ORC table");
            }
            place = change.after().map(name -> indexOf(columns, name) + 1).orElse(0);
        }
        StoredColumn given = StoredColumn.of(change.column());
        columns.add(
                place,
                new StoredColumn(given.name(), given.type(), given.comment().or(old::comment)));
        Checks.requireValid(columns, change.column().name().span());
        return columns;
    }

    private int indexOf(List<StoredColumn> columns, Name name) {
        int index = StoredColumn.names(columns).indexOf(name.key());
        if (index < 0) {
            boolean isKey = StoredColumn.names(table.partitionColumns()).contains(name.key());
            throw new Refusal(
                    name.span(),
                    isKey
                            ? name.key() + " is a partition column, which CHANGE cannot alter"
                            : table.name() + " has no column " + name.key());
        }
        return index;
    }

    private boolean evolves(FileLayout layout) {
        return layout.serde().equals(FileKind.ORC.serde()) && session.settings().isOn(HiveSetting.SCHEMA_EVOLUTION);
    }

    private void requireCompatible(List<StoredColumn> columns) {
        HiveSetting setting = HiveSetting.DISALLOW_INCOMPATIBLE_TYPE_CHANGES;
        for (int i = 0; i < Math.min(columns.size(), table.columns().size()); i++) {
            String from = table.columns().get(i).type();
            String to = columns.get(i).type();
            if (session.settings().isOn(setting) && !HiveDefaults.allowsTypeChange(from, to)) {
                throw new Refusal(
                        alter.span(),
                        "column %d, %s, would go from %s to %s, which Hive allows only if %s is false"
                                .formatted(i + 1, columns.get(i).name(), from, to, setting));
            }
        }
    }

    /** Buckets follow a renamed column. As in Hive, a column that changes in any way loses its constraints, and may bring new ones. */
    private StoredTable withColumnFacts(StoredTable altered) {
        Set<StoredColumn> kept = Set.copyOf(altered.columns());
        Set<String> changed = table.columns().stream()
                .filter(column -> !kept.contains(column))
                .map(StoredColumn::name)
                .collect(toSet());
        WriteConstraints rules = altered.rules().without(changed, Checks::columnsIn);
        Optional<Buckets> buckets = altered.buckets();
        List<ColumnDefinition> defined = List.of();
        if (alter.alteration() instanceof Alteration.AddColumns add) {
            defined = add.columns();

        } else if (alter.alteration() instanceof Alteration.ChangeColumn change) {
            defined = List.of(change.column());
            UnaryOperator<String> rename = name ->
                    name.equals(change.old().key()) ? change.column().name().key() : name;

            buckets = buckets.map(old -> old.renamed(rename));
        }
        for (Constraint constraint : defined.stream()
                .flatMap(column -> column.constraints().stream())
                .toList()) {
            rules = rules.plus(constraint, source);
        }
        return altered.withRules(rules).withBuckets(buckets);
    }
}
