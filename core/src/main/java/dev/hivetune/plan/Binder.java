package dev.hivetune.plan;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SchemaChange;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableKeys;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds a script from top to bottom, while the catalog follows its DDL. */
public final class Binder {
    private Binder() {}

    /** Leaves the catalog as it stands after the script. */
    public static List<BoundStatement> bind(Script script, Catalog catalog) {
        List<BoundStatement> bound = new ArrayList<>();
        for (Statement statement : catalog.settings().target().read(script).statements()) {
            bound.add(follow(script.source(), statement, catalog));
        }
        return List.copyOf(bound);
    }

    /** Binds the next statement of a script, and leaves the catalog as it stands after it. */
    public static BoundStatement follow(Source source, Statement statement, Catalog catalog) {
        BoundStatement bound = bind(source, statement, catalog);
        catalog.apply(statement, () -> asTable(bound));
        return bound;
    }

    /** Like {@link #follow}, but only updates the catalog. A query is bound only if it defines a table's columns. */
    public static Optional<SchemaChange> skim(Source source, Statement statement, Catalog catalog) {
        return catalog.apply(statement, () -> asTable(bind(source, statement, catalog)));
    }

    private static BoundStatement bind(Source source, Statement statement, Catalog catalog) {
        Bindings bindings = new Bindings();
        QueryBinder binder = new QueryBinder(catalog, bindings);
        List<Query.Cte> with = statement instanceof Statement.Insert insert ? insert.with() : List.of();
        EnclosingScope enclosingScope = EnclosingScope.NONE.with(with, binder);
        List<Relation.Result> results = queries(statement).stream()
                .map(query -> binder.query(query, enclosingScope))
                .toList();
        return new BoundStatement(
                source,
                statement,
                catalog.settings(),
                catalog.functions(),
                results,
                List.copyOf(Relation.withDescendants(results)),
                binder.blocks(),
                bindings);
    }

    /** One for each branch of an insert. */
    public static List<Query> queries(Statement statement) {
        if (statement instanceof Statement.QueryStatement query) {
            return List.of(query.query());
        }
        if (statement instanceof Statement.Insert insert) {
            return insert.branches().stream()
                    .map(Statement.Insert.Branch::query)
                    .toList();
        }
        if (statement instanceof Statement.CreateTable create) {
            return create.query().stream().toList();
        }
        return statement instanceof Statement.CreateView create ? List.of(create.query()) : List.of();
    }

    private static Table asTable(BoundStatement statement) {
        Columns columns = statement.results().get(0).columns();
        DeclaredTypes types = new DeclaredTypes(statement.bindings());
        RoughTypes rough = new RoughTypes(statement);
        List<Table.Attribute> attributes = columns.known().stream()
                .map(column -> new Table.Attribute(
                        column.name(),
                        types.of(column),
                        false,
                        types.of(column).isPresent()
                                ? Optional.empty()
                                : rough.of(column).spelling()))
                .toList();
        List<List<String>> unique = new UniqueKeys(statement)
                .of(statement.results().get(0)).stream()
                        .map(key -> key.stream().map(Column::name).sorted().toList())
                        .toList();
        return new Table(attributes, List.of(), columns.isOpen(), Optional.empty())
                .withKeys(new TableKeys(unique, List.of()));
    }
}
