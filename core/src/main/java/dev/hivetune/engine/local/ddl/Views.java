package dev.hivetune.engine.local.ddl;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.local.execution.Queries;
import dev.hivetune.engine.local.execution.SessionDefinitions;
import dev.hivetune.engine.local.query.CompiledQuery;
import dev.hivetune.engine.local.scan.WarehouseTables;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.engine.local.session.Transaction;
import dev.hivetune.plan.Refusal;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** CREATE VIEW and ALTER VIEW. */
public record Views(Session session, Transaction transaction) {
    public void create(Statement.CreateView create, Source source, Queries queries) {
        TableName name = session.resolve(create.name());
        session.database(name.database(), create.name().span());
        Checks.folderName(create.name().name());
        if (session.permanent().has(name) && create.ifNotExists()) {
            return;
        }
        if (session.permanent().has(name)
                && !(create.replace() && session.permanent().view(name).isPresent())) {
            throw new Refusal(create.name().span(), name + " exists already");
        }
        if (session.permanent()
                .view(name)
                .filter(old -> !old.partitions().isEmpty())
                .isPresent()) {
            throw new Refusal(create.name().span(), "Hive replaces no view that has partitions; drop them first");
        }
        SessionDefinitions definitions = queries.definitions();
        // A view's files need not exist yet.
        CompiledQuery query =
                queries.compiler(WarehouseTables::withoutRows, definitions).compile(create.query());
        Map<String, List<String>> inputs = definitions.consulted();
        if (inputs.containsKey(name.toString())) {
            throw new Refusal(create.name().span(), "the view " + name + " would read itself");
        }
        inputs.keySet().stream()
                .filter(session.temporary().tables()::containsKey)
                .findFirst()
                .ifPresent(input -> {
                    throw new Refusal(create.name().span(), "a view cannot read the temporary table " + input);
                });
        List<StoredColumn> columns = renamed(columnsOf(query), create);
        Checks.requireValid(columns, create.name().span());
        List<String> keys = ViewPartitions.keys(create.partitionColumns(), columns);
        transaction.define(new StoredView(
                name,
                columns,
                source.text(create.query().span()),
                session.database(),
                inputs,
                Map.of(),
                keys,
                List.of()));
    }

    void alter(StoredView view, Statement.AlterTable alter) {
        StoredView changed = changed(view, alter);
        transaction.change(metastore -> metastore.without(view.name()));
        transaction.define(changed);
    }

    private StoredView changed(StoredView view, Statement.AlterTable alter) {
        Map<String, String> properties = new HashMap<>(view.properties());
        if (alter.alteration() instanceof Alteration.RenameTable rename) {
            return view.named(TableAlteration.freeName(session, session.permanent(), rename.to()));
        }
        if (alter.alteration() instanceof Alteration.AddPartitions add) {
            return new ViewPartitions(session, view).add(add);
        }
        if (alter.alteration() instanceof Alteration.DropPartitions drop) {
            return new ViewPartitions(session, view).drop(drop);
        }
        if (alter.alteration() instanceof Alteration.SetProperties set && !set.ofSerde()) {
            properties.putAll(set.properties());
        } else if (alter.alteration() instanceof Alteration.UnsetProperties unset && !unset.ofSerde()) {
            unset.keys().forEach(properties::remove);
        } else {
            throw new Refusal(
                    alter.table().span(),
                    view.name() + " is a view: only its name, query, properties and partitions can change");
        }
        return view.withProperties(properties);
    }

    static List<StoredColumn> columnsOf(CompiledQuery query) {
        return IntStream.range(0, query.names().size())
                .mapToObj(i -> new StoredColumn(
                                query.names().get(i), query.types().get(i).toString(), Optional.empty())
                        .inLowerCase())
                .toList();
    }

    private static List<StoredColumn> renamed(List<StoredColumn> columns, Statement.CreateView create) {
        List<Name> names = create.columns();
        if (names.isEmpty()) {
            return columns;
        }
        if (names.size() != columns.size()) {
            throw new Refusal(
                    names.get(0).span(),
                    "the view names " + names.size() + " columns, and its query has " + columns.size());
        }
        return IntStream.range(0, names.size())
                .mapToObj(
                        i -> new StoredColumn(names.get(i).key(), columns.get(i).type(), Optional.empty()))
                .toList();
    }
}
