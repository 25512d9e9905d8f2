package dev.hivetune.engine.local.execution;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.stored.StoredColumn;
import dev.hivetune.catalog.stored.StoredTable;
import dev.hivetune.catalog.stored.StoredView;
import dev.hivetune.engine.local.session.Session;
import dev.hivetune.hive.format.FileKind;
import dev.hivetune.plan.Binder;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.Edit;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A session's tables, views and functions as the binder wants them, for one query. */
public final class SessionDefinitions {
    private final Session session;
    private final StoredText storedText;
    private final Map<TableName, Table> found = new HashMap<>();

    SessionDefinitions(Session session, StoredText storedText) {
        this.session = session;
        this.storedText = storedText;
    }

    /** The columns of each table and view that was looked up so far. */
    public Map<String, List<String>> consulted() {
        Map<String, List<String>> columns = new HashMap<>();
        found.keySet().forEach(name -> columnsOf(name).ifPresent(names -> columns.put(name.toString(), names)));
        return columns;
    }

    SessionDefinitions with(StoredTable table) {
        found.put(table.name(), table(table));
        return this;
    }

    Catalog catalog(String database) {
        Set<String> userDefined = new HashSet<>(functions().keySet());
        userDefined.addAll(session.userCode().macros().keySet());
        return new Catalog(session.settings(), database, new Functions(Set.copyOf(userDefined)), this::find);
    }

    /** The class of each of the user's functions, under every name that calls it. */
    Map<String, String> functions() {
        Map<String, String> classes = new HashMap<>();
        String here = session.database() + ".";
        session.permanent().functions().forEach((name, function) -> {
            function.jars().stream().map(session::path).forEach(session.userCode()::addUnchecked);
            classes.put(name, function.className());
            if (name.startsWith(here) && !Functions.builtIn().containsKey(name.substring(here.length()))) {
                classes.put(name.substring(here.length()), function.className());
            }
        });
        classes.putAll(session.userCode().functions());
        return classes;
    }

    private Table find(TableName name) {
        if (!found.containsKey(name)) {
            found.put(name, Table.UNKNOWN);
            session.findTable(name)
                    .map(SessionDefinitions::table)
                    .or(() -> session.findView(name).map(this::view))
                    .ifPresentOrElse(
                            table -> found.put(name, table),
                            () -> session.failedLookups().add(name));
        }
        return found.getOrDefault(name, Table.UNKNOWN);
    }

    private static Table table(StoredTable table) {
        // Only these two SerDes report a struct's fields in the letter case of their declaration.
        boolean keepsCase = FileKind.ORC.holds(table.layout()) || FileKind.PARQUET.holds(table.layout());
        List<StoredColumn> columns = keepsCase
                ? table.columns()
                : table.columns().stream().map(StoredColumn::inLowerCase).toList();
        return new Table(attributes(columns), attributes(table.partitionColumns()), false, Optional.empty());
    }

    private Table view(StoredView view) {
        return new Table(
                attributes(view.columns()),
                List.of(),
                false,
                Optional.of(new Table.View(queryOf(view), view.database())));
    }

    private static List<Table.Attribute> attributes(List<StoredColumn> columns) {
        return columns.stream()
                .map(column -> new Table.Attribute(column.name(), Optional.of(column.type())))
                .toList();
    }

    private Optional<List<String>> columnsOf(TableName name) {
        return session.findTable(name)
                .map(StoredTable::allColumns)
                .or(() -> session.findView(name).map(StoredView::columns))
                .map(StoredColumn::names);
    }

    /** Hive spells out a view's stars when it is made. Here, a table whose columns have changed is read through the old list. */
    private Query queryOf(StoredView view) {
        Script script = storedText.script(view.query());
        Catalog catalog = catalog(view.database());
        List<Edit> edits = new ArrayList<>();
        for (Relation.Block block : Binder.bind(script, catalog).get(0).blocks()) {
            if (block.syntax().items().stream().anyMatch(item -> item.expression() instanceof Expression.Star)) {
                block.syntax().from().stream()
                        .flatMap(from -> tablesIn(from.item()))
                        .forEach(table -> {
                            TableName name = catalog.resolve(table.name(), view.database());
                            List<String> before = view.inputs().get(name.toString());
                            if (before != null
                                    && columnsOf(name)
                                            .filter(now -> !now.equals(before))
                                            .isPresent()) {
                                edits.add(throughOldColumns(script.source(), table, before));
                            }
                        });
            }
        }

        return edits.isEmpty()
                ? ((Statement.QueryStatement) script.statements().get(0)).query()
                : storedText.query(new Edits(edits).applyTo(script.source()));
    }

    private static Edit throughOldColumns(Source source, FromItem.TableReference table, List<String> columns) {
        String list = Name.quotedList(columns);
        String alias = Name.quoted(table.alias().orElse(table.name().name()).key());
        return new Edit(table.span(), "(SELECT " + list + " FROM " + source.text(table.span()) + ") " + alias);
    }

    private static Stream<FromItem.TableReference> tablesIn(FromItem item) {
        if (item instanceof FromItem.Join join) {
            return Stream.concat(tablesIn(join.left()), tablesIn(join.right()));
        }
        if (item instanceof FromItem.LateralView lateral) {
            return tablesIn(lateral.input());
        }
        return item instanceof FromItem.TableReference table ? Stream.of(table) : Stream.empty();
    }
}
