package dev.hivetune.engine.local.write;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.stored.FileLayout;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.session.PartitionKeys;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.hive.format.RowWriter;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.tree.Destination;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** INSERT in all its forms. The branches of a multi-insert all read the tables as they were, and commit together. */
public record Inserts(Session session, Queries queries) {
    public void insert(Transaction transaction, Statement.Insert insert) throws IOException {
        Set<Location> written = new HashSet<>();
        for (Statement.Insert.Branch branch : insert.branches()) {
            Location location;
            if (branch.destination() instanceof Destination.IntoTable into) {
                WriteTarget target = target(into);
                PartitionKeys keys = new PartitionKeys(session, target.table());
                location = keys.usualLocation(target.fixedKeys());
                CompiledQuery query = compile(insert, branch);
                if (!(into.ifNotExists() && keys.find(target.fixedKeys()).isPresent())) {
                    new TableWriter(session, queries, transaction, target).write(query);
                }
            } else {
                Destination.IntoDirectory into = (Destination.IntoDirectory) branch.destination();
                location = session.locations().of(into.path(), into.local());
                writeDirectory(transaction, into, location, compile(insert, branch));
            }
            if (!written.add(location)
                    && !(branch.destination() instanceof Destination.IntoTable into && !into.overwrite())) {
                throw new Refusal(
                        branch.destination().span(), "an earlier branch of this statement writes to the same place");
            }
        }
    }

    public List<CompiledQuery> compile(Statement.Insert insert) {
        return insert.branches().stream().map(branch -> compile(insert, branch)).toList();
    }

    /** Rows that a Java program gives. */
    public void insertRows(QualifiedName name, List<? extends List<?>> rows) throws IOException {
        WriteTarget target = WriteTarget.of(name.span(), session.table(name), List.of(), false);
        if (!rows.isEmpty()) {
            CompiledQuery query = GivenRows.query(queries.duck(), target, rows);
            session.change(transaction -> new TableWriter(session, queries, transaction, target).write(query));
        }
    }

    private CompiledQuery compile(Statement.Insert insert, Statement.Insert.Branch branch) {
        if (!(branch.destination() instanceof Destination.IntoTable into)) {
            return queries.compile(insert.with(), branch.query(), Optional.empty());
        }
        WriteTarget target = target(into);
        Query query = branch.query() instanceof Query.Values values ? withDefaults(values, target) : branch.query();
        return queries.compile(insert.with(), query, Optional.of(target.types()));
    }

    private WriteTarget target(Destination.IntoTable into) {
        StoredTable table = session.table(into.table());
        List<String> fixed = into.partition()
                .map(new PartitionKeys(session, table)::leadingValues)
                .orElse(List.of());
        WriteTarget target = WriteTarget.of(into.span(), table, fixed, into.overwrite());
        requireDynamicAllowed(session.settings(), target);
        if (into.ifNotExists() && !target.dynamicColumns().isEmpty()) {
            throw new Refusal(into.span(), "IF NOT EXISTS needs a value for every partition column");
        }
        return into.columns().isEmpty() ? target : target.filling(listed(target, into.columns()));
    }

    private static void requireDynamicAllowed(Settings settings, WriteTarget target) {
        if (target.dynamicColumns().isEmpty()) {
            return;
        }
        String column = target.dynamicColumns().get(0).name();
        if (!settings.isOn(HiveSetting.DYNAMIC_PARTITIONS)) {
            throw new Refusal(target.span(), column + " has no value, and hive.exec.dynamic.partition is false");
        }
        String mode = settings.value(HiveSetting.DYNAMIC_PARTITION_MODE);
        if (mode.equalsIgnoreCase("strict") && target.fixedKeys().isEmpty()) {
            throw new Refusal(
                    target.span(),
                    "in strict mode " + column
                            + " needs a value; give it one, or SET hive.exec.dynamic.partition.mode=nonstrict");
        }
    }

    private static List<StoredColumn> listed(WriteTarget target, List<Name> names) {
        List<StoredColumn> columns = new ArrayList<>();
        for (Name name : names) {
            int index = target.indexOf(name.key());
            if (index < 0) {
                throw new Refusal(name.span(), target.table().name() + " has no column " + name.key() + " to fill");
            }
            if (columns.contains(target.columns().get(index))) {
                throw new Refusal(name.span(), name.key() + " is named twice");
            }
            columns.add(target.columns().get(index));
        }

        return columns;
    }

    /** With each DEFAULT replaced by its column's. */
    private Query withDefaults(Query.Values values, WriteTarget target) {
        Map<String, Expression> parsed = new HashMap<>();
        List<List<Select.Item>> rows = new ArrayList<>();
        for (List<Select.Item> written : values.rows()) {
            List<Select.Item> row = new ArrayList<>(written);
            for (int i = 0; i < Math.min(row.size(), target.columns().size()); i++) {
                if (row.get(i).expression() instanceof Expression.Identifier word
                        && word.name().key().equals("default")) {
                    String text = target.table()
                            .rules()
                            .defaults()
                            .getOrDefault(target.columns().get(i).name(), "NULL");
                    row.set(
                            i,
                            new Select.Item(
                                    word.span(),
                                    parsed.computeIfAbsent(text, queries.storedText()::expression),
                                    List.of()));
                }
            }
            rows.add(row);
        }
        return new Query.Values(values.span(), rows);
    }

    private void writeDirectory(
            Transaction transaction, Destination.IntoDirectory into, Location location, CompiledQuery query)
            throws IOException {
        List<StoredColumn> columns = IntStream.range(0, query.types().size())
                .mapToObj(i -> new StoredColumn("_col" + i, query.types().get(i).toString(), Optional.empty()))
                .toList();
        FileLayout layout = Layouts.of(session, into.format(), columns, FileKind.TEXTFILE, into.span());
        RowWriter writer = new RowWriter(session.format(layout, layout, Map.of()));
        Path file = transaction.files().stage(location).resolve(writer.fileName(0));
        try (RowWriter.OpenFile output = writer.open(file)) {
            queries.run(query, output::write);
        }
        transaction.files().clear(location);
        transaction.files().add(file, location);
    }
}
