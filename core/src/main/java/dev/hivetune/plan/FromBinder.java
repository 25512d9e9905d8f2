package dev.hivetune.plan;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Binds what FROM clauses read, and says which names that brings into view. */
final class FromBinder {
    /** A relation in FROM, with the names that it brings into view. */
    record Visible(Relation relation, Scope scope) {}

    private final QueryBinder queries;
    private final Catalog catalog;
    private final String database;
    private final Bindings bindings;
    private final IdentityHashMap<FromItem, Visible> bound = new IdentityHashMap<>(1);

    FromBinder(QueryBinder queries, Catalog catalog, String database, Bindings bindings) {
        this.queries = queries;
        this.catalog = catalog;
        this.database = database;
        this.bindings = bindings;
    }

    /** The branches of a multi-insert share their FROM clause, which is bound once. */
    Visible from(FromItem item, EnclosingScope enclosingScope) {
        Visible visible = bound.get(item);
        if (visible == null) {
            // Of all that stands in FROM, Hive lets only a join's condition see the enclosing query.
            visible = item instanceof FromItem.Join join
                    ? join(join, enclosingScope)
                    : bind(
                            item,
                            queries.dialect().correlatesEveryClause()
                                    ? enclosingScope
                                    : enclosingScope.inside(Optional.empty()));
            bound.put(item, visible);
        }
        return visible;
    }

    private Visible bind(FromItem item, EnclosingScope enclosingScope) {
        if (item instanceof FromItem.TableReference table) {
            Visible visible = table(table, enclosingScope);
            NameResolver resolver = queries.resolver(visible.scope(), enclosingScope, new ArrayList<>());
            table.sample()
                    .flatMap(FromItem.Sample::bucket)
                    .ifPresent(bucket -> bucket.on().forEach(resolver::resolve));
            return visible;
        }
        if (item instanceof FromItem.Derived derived) {
            return nested(
                    derived,
                    derived.alias().orElse(Name.unwritten("")),
                    queries.query(derived.query(), enclosingScope),
                    Name.keys(derived.columns()),
                    false);
        }

        if (item instanceof FromItem.LateralView view) {
            Visible input = from(view.input(), enclosingScope);
            queries.resolver(input.scope(), enclosingScope, new ArrayList<>()).resolve(view.function());
            Columns generated = queries.generated(Optional.of(input.relation()), view.function(), view.columns());
            Scope scope = input.scope().and(Scope.of(view.alias().key(), generated));
            return new Visible(new Relation.Lateral(view, input.relation(), generated), scope);
        }
        FromItem.Special special = (FromItem.Special) item;
        List<Visible> inputs = special.inputs().stream()
                .map(input -> from(input, enclosingScope))
                .toList();
        Scope scope = special.participants().isEmpty()
                ? Scope.of(
                        special.alias().map(Name::key).orElse(""),
                        special.passesRowsOn() ? inputs.get(0).scope().all() : Columns.unknown())
                : inputs.stream().map(Visible::scope).reduce(Scope.EMPTY, Scope::and);
        NameResolver resolver = queries.resolver(scope, enclosingScope, new ArrayList<>());
        special.participants().forEach(participant -> participant.keys().forEach(resolver::resolve));
        return new Visible(
                new Relation.Special(
                        special, inputs.stream().map(Visible::relation).toList()),
                scope);
    }

    private Visible join(FromItem.Join join, EnclosingScope enclosingScope) {
        Visible left = from(join.left(), enclosingScope);
        Visible right = from(join.right(), enclosingScope);
        Scope both = left.scope().and(right.scope(), using(join, left.scope(), right.scope()));
        List<Relation.Result> subqueries = new ArrayList<>();
        join.on().ifPresent(queries.resolver(both.inside(enclosingScope.outer()), enclosingScope, subqueries)::resolve);

        return new Visible(
                new Relation.Join(join, left.relation(), right.relation(), List.copyOf(subqueries)),
                join.kind().isSemiOrAnti() ? left.scope() : both);
    }

    private Map<String, List<Column>> using(FromItem.Join join, Scope left, Scope right) {
        Map<String, List<Column>> meanings = new LinkedHashMap<>();
        List<Bindings.JoinKey> keys = new ArrayList<>();
        for (Name name : join.using()) {
            List<Reference> lefts = left.find(Optional.empty(), name.key());
            List<Reference> rights = right.find(Optional.empty(), name.key());
            if (lefts.size() != 1 || rights.size() != 1) {
                bindings.report(name.span(), "each side of the join needs exactly one column called " + name.key());
                continue;
            }
            Bindings.JoinKey key =
                    new Bindings.JoinKey(lefts.get(0).column(), rights.get(0).column());
            keys.add(key);
            // Hive never merges the two: after a full join the bare name is an error.
            meanings.put(
                    name.key(),
                    switch (join.kind()) {
                        case RIGHT -> List.of(key.right());
                        case FULL ->
                            queries.dialect().mergesFullJoinKeys()
                                    ? List.of(new Column(name.key(), new Origin.Unknown()))
                                    : List.of(key.left(), key.right());
                        default -> List.of(key.left());
                    });
        }
        bindings.equate(join, keys);
        return meanings;
    }

    private Visible table(FromItem.TableReference reference, EnclosingScope enclosingScope) {
        Name alias = reference.alias().orElse(reference.name().name());
        Optional<EnclosingScope.Bound> common =
                enclosingScope.cte(reference.name().key());
        if (common.isPresent()) {
            return nested(reference, alias, common.get().query(), common.get().columns(), false);
        }
        TableName name = catalog.resolve(reference.name(), database);
        Table table = reference.version().isPresent() ? Table.UNKNOWN : catalog.find(name);
        Optional<Relation.Result> view = table.view().flatMap(definition -> queries.view(name, definition));
        if (view.isPresent()) {
            return nested(
                    reference,
                    alias,
                    view.get(),
                    table.columns().stream().map(Table.Attribute::name).toList(),
                    true);
        }
        Columns columns = ResultColumns.of(name, table.view().isPresent() ? Table.UNKNOWN : table);
        String visibleAs = reference.alias().map(Name::key).orElse(name.name());
        return new Visible(new Relation.Scan(reference, name, table, columns), Scope.of(visibleAs, columns));
    }

    private static Visible nested(
            FromItem syntax, Name alias, Relation.Result query, List<String> names, boolean view) {
        Columns columns = query.columns().passedAs(names);
        return new Visible(new Relation.Nested(syntax, query, columns, view), Scope.of(alias.key(), columns));
    }
}
