package dev.hivetune.plan;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Binds the queries of one statement, or of one view. */
final class QueryBinder {
    /** A relation in FROM, with the names that it brings into view. */
    private record Visible(Relation relation, Scope scope) {}

    /** Bound when it is first read, since Hive lets a CTE read one that is written after it. */
    private final class CommonTable {
        private final Query.CommonTable syntax;
        private final Surroundings siblings;
        private final Optional<CommonTable> hidden;
        private Optional<Relation.Result> query = Optional.empty();
        private boolean started;

        CommonTable(Query.CommonTable syntax, Surroundings siblings, Optional<CommonTable> hidden) {
            this.syntax = syntax;
            this.siblings = siblings;
            this.hidden = hidden;
        }

        /** Inside itself, its name means whatever it hides. */
        Optional<CommonTable> resolved() {
            if (!started) {
                started = true;
                query = Optional.of(query(syntax.query(), siblings));
            }
            return query.isPresent() ? Optional.of(this) : hidden.flatMap(CommonTable::resolved);
        }
    }

    /** What a query sees from outside: the CTEs, and the enclosing block if it may be correlated. */
    record Surroundings(Map<String, CommonTable> commonTables, Optional<Scope> outer) {
        static final Surroundings NONE = new Surroundings(Map.of(), Optional.empty());
    }

    private final Catalog catalog;
    private final String database;
    private final Bindings bindings;
    private final GeneratedNames generatedNames;
    private final Map<TableName, Optional<Relation.Result>> views;
    private final List<Relation.Block> blocks = new ArrayList<>();
    private final IdentityHashMap<FromItem, Visible> bound = new IdentityHashMap<>(1);

    QueryBinder(Catalog catalog, Bindings bindings) {
        this(catalog, bindings, (input, call) -> List.of());
    }

    QueryBinder(Catalog catalog, Bindings bindings, GeneratedNames generatedNames) {
        this(catalog, catalog.database(), bindings, generatedNames, new HashMap<>());
    }

    private QueryBinder(
            Catalog catalog,
            String database,
            Bindings bindings,
            GeneratedNames generatedNames,
            Map<TableName, Optional<Relation.Result>> views) {
        this.catalog = catalog;
        this.database = database;
        this.bindings = bindings;
        this.generatedNames = generatedNames;
        this.views = views;
    }

    /** The blocks bound so far, each after those inside it. A view's blocks are not among them. */
    List<Relation.Block> blocks() {
        return List.copyOf(blocks);
    }

    Surroundings with(List<Query.CommonTable> tables, Surroundings surroundings) {
        Map<String, CommonTable> visible = new HashMap<>(surroundings.commonTables());
        Surroundings siblings = new Surroundings(visible, Optional.empty());
        List<CommonTable> added = new ArrayList<>();
        for (Query.CommonTable table : tables) {
            CommonTable common = new CommonTable(
                    table,
                    siblings,
                    Optional.ofNullable(visible.get(table.name().key())));
            visible.put(table.name().key(), common);
            added.add(common);
        }
        added.forEach(CommonTable::resolved);
        return new Surroundings(visible, surroundings.outer());
    }

    Relation.Result query(Query query, Surroundings surroundings) {
        if (query instanceof Select select) {
            return block(select, surroundings);
        }
        if (query instanceof Query.With with) {
            return query(with.body(), with(with.tables(), surroundings));
        }
        if (query instanceof Query.SetOperation operation) {
            List<Relation.Result> operands = new ArrayList<>(List.of(query(operation.first(), surroundings)));
            operation.steps().forEach(step -> operands.add(query(step.operand(), surroundings)));
            return arranged(
                    new Relation.SetOperation(operation, List.copyOf(operands), ResultColumns.of(operands)),
                    surroundings);
        }
        if (query instanceof Query.Parenthesized parenthesized) {
            Relation.Result inner = query(parenthesized.inner(), surroundings);
            return parenthesized.arrangement().isEmpty()
                    ? inner
                    : arranged(new Relation.Arranged(parenthesized, inner), surroundings);
        }
        Query.Values values = (Query.Values) query;
        return new Relation.Values(values, ResultColumns.of(values));
    }

    private Relation.Result arranged(Relation.Result result, Surroundings surroundings) {
        result.arrangement()
                .keys()
                .forEach(resolver(Scope.of("", result.columns()), surroundings, new ArrayList<>())::resolve);
        return result;
    }

    private Relation.Block block(Select select, Surroundings surroundings) {
        Optional<Visible> from = select.from().map(clause -> from(clause.item(), surroundings));
        // Hive lets only the ON, WHERE and HAVING clauses of a subquery see the enclosing query.
        Scope own = from.map(Visible::scope).orElse(Scope.EMPTY).inside(Optional.empty());
        List<Relation.Result> subqueries = new ArrayList<>();
        NameResolver local = resolver(own, surroundings, subqueries);
        NameResolver correlated = resolver(own.inside(surroundings.outer()), surroundings, subqueries);

        select.where().ifPresent(where -> correlated.resolve(where.expression()));
        select.groupingKeys().forEach(local::resolve);
        select.groupBy().ifPresent(groupBy -> groupBy.sets().forEach(set -> set.forEach(local::resolve)));
        select.items().stream()
                .filter(item -> matching(item, own).isEmpty())
                .forEach(item -> local.resolve(item.expression()));
        Columns columns = ResultColumns.of(select, item -> several(item, own, from.map(Visible::relation)));
        select.having()
                .ifPresent(having -> correlated.resolveAfter(columns, select.groupingKeys(), having.expression()));
        select.windows().forEach(named -> named.window().expressions().forEach(local::resolve));
        select.qualify().ifPresent(qualify -> local.resolveAfter(columns, qualify.expression()));
        select.arrangement().keys().forEach(key -> local.resolveAfter(columns, key));

        Relation.Block block = new Relation.Block(
                select, from.map(Visible::relation), List.copyOf(subqueries), columns, select.resultCalls());
        blocks.add(block);
        return block;
    }

    /** Present for an item that is not simply one computed column. */
    private Optional<Columns> several(Select.Item item, Scope scope, Optional<Relation> input) {
        Expression expression = item.expression();
        if (expression instanceof Expression.Star star) {
            return Optional.of(expand(star, scope));
        }
        if (expression instanceof Expression.Call call && catalog.functions().kindOf(call) == Functions.Kind.TABLE) {
            return Optional.of(generated(input, call, item.aliases()));
        }
        boolean mayBeAList =
                expression instanceof Expression.Placeholder && item.aliases().isEmpty();
        return mayBeAList || item.aliases().size() > 1
                ? Optional.of(ResultColumns.generated(keys(item.aliases())))
                : matching(item, scope);
    }

    /** A star over a self-join doubles the columns, and can do so at each level. */
    private Columns expand(Expression.Star star, Scope scope) {
        Columns columns = scope.expand(star.table().map(Name::key));
        if (columns.known().size() > Limits.STAR_COLUMNS) {
            bindings.report(star.span(), Limits.exceeded(Limits.STAR_COLUMNS, "columns for one *"));
            return Columns.unknown();
        }
        return columns;
    }

    private Optional<Columns> matching(Select.Item item, Scope scope) {
        return ColumnPatterns.expand(item.expression(), scope, catalog.settings());
    }

    private Columns generated(Optional<Relation> input, Expression.Call function, List<Name> aliases) {
        return ResultColumns.generated(aliases.isEmpty() ? generatedNames.of(input, function) : keys(aliases));
    }

    private NameResolver resolver(Scope scope, Surroundings surroundings, List<Relation.Result> subqueries) {
        Surroundings inner = new Surroundings(surroundings.commonTables(), Optional.of(scope));
        return new NameResolver(bindings, catalog.functions(), scope, subquery -> {
            Relation.Result result = query(subquery, inner);
            subqueries.add(result);
            return result;
        });
    }

    /** The branches of a multi-insert share their FROM clause, which is bound once. */
    private Visible from(FromItem item, Surroundings surroundings) {
        Visible visible = bound.get(item);
        if (visible == null) {
            // Of all that stands in FROM, only a join's condition can see the enclosing query.
            visible = item instanceof FromItem.Join join
                    ? join(join, surroundings)
                    : bind(item, new Surroundings(surroundings.commonTables(), Optional.empty()));
            bound.put(item, visible);
        }
        return visible;
    }

    private Visible bind(FromItem item, Surroundings surroundings) {
        if (item instanceof FromItem.TableReference table) {
            Visible visible = table(table, surroundings);
            NameResolver resolver = resolver(visible.scope(), surroundings, new ArrayList<>());
            table.sample()
                    .flatMap(FromItem.Sample::bucket)
                    .ifPresent(bucket -> bucket.on().forEach(resolver::resolve));
            return visible;
        }
        if (item instanceof FromItem.Derived derived) {
            return nested(
                    derived, derived.alias(), query(derived.query(), surroundings), keys(derived.columns()), false);
        }

        if (item instanceof FromItem.LateralView view) {
            Visible input = from(view.input(), surroundings);
            resolver(input.scope(), surroundings, new ArrayList<>()).resolve(view.function());
            Columns generated = generated(Optional.of(input.relation()), view.function(), view.columns());
            Scope scope = input.scope().and(Scope.of(view.alias().key(), generated));
            return new Visible(new Relation.Lateral(view, input.relation(), generated), scope);
        }
        FromItem.Special special = (FromItem.Special) item;
        List<Visible> inputs = special.inputs().stream()
                .map(input -> from(input, surroundings))
                .toList();
        Scope scope = special.participants().isEmpty()
                ? Scope.of(
                        special.alias().map(Name::key).orElse(""),
                        special.passesRowsOn() ? inputs.get(0).scope().all() : Columns.unknown())
                : inputs.stream().map(Visible::scope).reduce(Scope.EMPTY, Scope::and);
        NameResolver resolver = resolver(scope, surroundings, new ArrayList<>());
        special.participants().forEach(participant -> participant.keys().forEach(resolver::resolve));
        return new Visible(
                new Relation.Special(
                        special, inputs.stream().map(Visible::relation).toList()),
                scope);
    }

    private Visible join(FromItem.Join join, Surroundings surroundings) {
        Visible left = from(join.left(), surroundings);
        Visible right = from(join.right(), surroundings);
        Scope both = left.scope().and(right.scope(), using(join, left.scope(), right.scope()));
        List<Relation.Result> subqueries = new ArrayList<>();
        join.on().ifPresent(resolver(both.inside(surroundings.outer()), surroundings, subqueries)::resolve);
        boolean onlyFilters =
                join.kind() == FromItem.Join.Kind.LEFT_SEMI || join.kind() == FromItem.Join.Kind.LEFT_ANTI;
        return new Visible(
                new Relation.Join(join, left.relation(), right.relation(), List.copyOf(subqueries)),
                onlyFilters ? left.scope() : both);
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
                        case FULL -> List.of(key.left(), key.right());
                        default -> List.of(key.left());
                    });
        }
        bindings.equate(join, keys);
        return meanings;
    }

    private Visible table(FromItem.TableReference reference, Surroundings surroundings) {
        Name alias = reference.alias().orElse(reference.name().name());
        Optional<CommonTable> common = Optional.ofNullable(
                        surroundings.commonTables().get(reference.name().key()))
                .flatMap(CommonTable::resolved);
        if (common.isPresent()) {
            return nested(
                    reference,
                    alias,
                    common.get().query.orElseThrow(),
                    keys(common.get().syntax.columns()),
                    false);
        }
        TableName name = catalog.resolve(reference.name(), database);
        Table table = reference.version().isPresent() ? Table.UNKNOWN : catalog.find(name);
        Optional<Relation.Result> view = table.view().flatMap(definition -> view(name, definition));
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

    /** Empty for a view that reads itself, which Hive would not have accepted. */
    private Optional<Relation.Result> view(TableName name, Table.View view) {
        if (views.putIfAbsent(name, Optional.empty()) == null) {
            // The view's spans point into another text, so its problems are not this statement's.
            QueryBinder binder =
                    new QueryBinder(catalog, view.database(), bindings.withoutProblems(), generatedNames, views);
            views.put(name, Optional.of(binder.query(view.query(), Surroundings.NONE)));
        }
        return views.getOrDefault(name, Optional.empty());
    }

    private static Visible nested(
            FromItem syntax, Name alias, Relation.Result query, List<String> names, boolean view) {
        Columns columns = query.columns().passedAs(names);
        return new Visible(new Relation.Nested(syntax, query, columns, view), Scope.of(alias.key(), columns));
    }

    private static List<String> keys(List<Name> names) {
        return names.stream().map(Name::key).toList();
    }
}
