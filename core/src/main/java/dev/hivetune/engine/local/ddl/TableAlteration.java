package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.Buckets;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredPartition;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.hive.format.PartitionNames;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** ALTER TABLE, but for what {@link LayoutAlteration} and {@link PartitionAlteration} do. */
public record TableAlteration(Session session, Transaction transaction, Source source) {
    /** These change only statistics, ownership or how files are split, and no answer. */
    private static final Pattern WITHOUT_EFFECT = Pattern.compile(
            "(?is)(touch|concatenate|compact|update\\s+statistics|set\\s+owner|skewed|not\\s+(skewed|stored))\\b.*");

    public void alter(Statement.AlterTable alter) throws IOException {
        Optional<StoredView> view = session.findView(session.resolve(alter.table()));
        if (view.isPresent()) {
            new Views(session, transaction).alter(view.get(), alter);
            return;
        }
        StoredTable table = session.table(alter.table());
        Alteration alteration = alter.alteration();
        PartitionAlteration partitions = new PartitionAlteration(session, transaction, table);
        if (alteration instanceof Alteration.Other other) {
            if (!WITHOUT_EFFECT.matcher(source.text(other.span())).matches()) {
                throw cannotChange(other.span());
            }
        } else if (alteration instanceof Alteration.DropConstraint drop) {
            throw cannotChange(drop.span());
        } else if (LayoutAlteration.handles(alteration)) {
            StoredTable changed = new LayoutAlteration(session, source, table, alter).applied();
            Checks.requireValid(changed, alter.table().span());
            transaction.update(changed);
        } else if (alter.partition().isPresent()) {
            partitions.alter(alter.partition().get(), alteration);
        } else if (alteration instanceof Alteration.AddPartitions add) {
            partitions.add(add);
        } else if (alteration instanceof Alteration.DropPartitions drop) {
            new Removal(session, transaction).dropPartitions(table, drop);
        } else if (alteration instanceof Alteration.ExchangePartition exchange) {
            partitions.exchange(exchange);
        } else if (alteration instanceof Alteration.RenameTable rename) {
            rename(table, rename.to());
        } else {
            StoredTable changed = changed(table, alteration, alter.span());
            changed = changed.withLayout(changed.layout()
                    .withColumns(session.format(changed, changed.layout()).effectiveColumns()));
            Checks.requireValid(changed, alter.table().span());
            transaction.update(changed);
        }
    }

    private static Refusal cannotChange(Span alteration) {
        return new Refusal(alteration, "the embedded engine cannot make this change to a table");
    }

    private StoredTable changed(StoredTable table, Alteration alteration, Span span) throws IOException {
        Map<String, String> properties = new HashMap<>(table.properties());
        if (alteration instanceof Alteration.SetProperties set) {
            properties.putAll(session.asKept(set.properties(), table.layout().serde()));
            return table.withProperties(properties);
        }
        if (alteration instanceof Alteration.UnsetProperties unset) {
            for (String key : unset.keys()) {
                if (properties.remove(session.spelling(table.layout().serde()).swapped(key)) == null
                        && !unset.ifExists()
                        && !session.ignoresMissing()) {
                    throw new Refusal(span, table.name() + " has no property " + key);
                }
            }
            return table.withProperties(properties);
        }
        if (alteration instanceof Alteration.SetLocation set) {
            return table.at(table.name(), session.locations().of(set.location()));
        }
        if (alteration instanceof Alteration.SetBuckets set) {
            return table.withBuckets(set.bucketing().map(Checks::buckets));
        }
        if (alteration instanceof Alteration.AdjustBuckets adjust) {
            return table.withBuckets(table.buckets()
                    .map(old -> adjust.count()
                            .map(count -> new Buckets(old.columns(), old.sortedBy(), Checks.bucketCount(count)))
                            .orElseGet(() -> new Buckets(old.columns(), List.of(), old.count()))));
        }
        if (alteration instanceof Alteration.AddConstraint add) {
            return table.withRules(table.rules().plus(add.constraint(), source));
        }
        if (alteration instanceof Alteration.RetypePartitionColumn retype) {
            return retyped(table, retype.column());
        }
        throw new Refusal(
                span, "this needs the partition that it changes: ALTER TABLE … PARTITION (…) RENAME TO PARTITION (…)");
    }

    private StoredTable retyped(StoredTable table, ColumnDefinition column) {
        int index = StoredColumn.names(table.partitionColumns())
                .indexOf(column.name().key());
        if (index < 0) {
            throw new Refusal(
                    column.name().span(), column.name().key() + " is not a partition column of " + table.name());
        }
        List<StoredColumn> columns = new ArrayList<>(table.partitionColumns());
        columns.set(index, StoredColumn.of(column));
        StoredTable changed = table.withPartitionColumns(columns);
        Checks.requireValid(changed, column.type().span());
        PartitionKeys keys = new PartitionKeys(session, changed);
        for (StoredPartition partition : table.partitions()) {
            String value = partition.values().get(index);
            if (keys.canonical(index, value).isEmpty()) {
                throw new Refusal(
                        column.type().span(), "a partition has the value '" + value + "', which is not of this type");
            }
        }
        return changed;
    }

    /** A managed table in its usual folder takes the folder along. */
    private void rename(StoredTable table, QualifiedName to) throws IOException {
        boolean temporary = session.temporary().has(table.name());
        TableName name = freeName(session, temporary ? session.temporary() : session.permanent(), to);
        Location from = table.location();
        Location database = session.database(table.name().database(), to.span()).location();
        boolean moves = !table.external()
                && session.locations()
                        .isInside(
                                from,
                                database,
                                PartitionNames.escape(table.name().name()));
        Location location = moves ? Checks.usualLocation(session, to) : from;
        if (moves) {
            transaction.files().move(from, location);
        }
        List<StoredPartition> partitions = table.partitions().stream()
                .map(partition -> new StoredPartition(
                        partition.values(), partition.location().moved(from, location), partition.layout()))
                .toList();
        transaction.forget(table.name());
        transaction.create(table.at(name, location).withPartitions(partitions), temporary);
    }

    static TableName freeName(Session session, Metastore among, QualifiedName written) {
        TableName name = session.resolve(written);
        session.database(name.database(), written.span());
        Checks.folderName(written.name());
        if (among.has(name)) {
            throw new Refusal(written.span(), name + " exists already");
        }
        return name;
    }
}
