package dev.hivetune.plan;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Functions;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.FromBinder.Visible;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Query;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Binds the queries of one statement, or of one view. */
final class QueryBinder {
    private final Catalog catalog;
    private final Bindings bindings;
    private final GeneratedNames generatedNames;
    private final Map<TableName, Optional<Relation.Result>> views;
    private final List<Relation.Block> blocks = new ArrayList<>();
    private final FromBinder sources;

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
        this.sources = new FromBinder(this, catalog, database, bindings);
        this.bindings = bindings;
        this.generatedNames = generatedNames;
        this.views = views;
    }

    /** The blocks bound so far, each after those inside it. A view's blocks are not among them. */
    List<Relation.Block> blocks() {
        return List.copyOf(blocks);
    }

    Relation.Result query(Query query, EnclosingScope enclosingScope) {
        if (query instanceof Select select) {
            return block(select, enclosingScope);
        }
        if (query instanceof Query.With with) {
            return query(with.body(), enclosingScope.with(with.tables(), this));
        }
        if (query instanceof Query.SetOperation operation) {
            List<Relation.Result> operands = new ArrayList<>(List.of(query(operation.first(), enclosingScope)));
            operation.steps().forEach(step -> operands.add(query(step.operand(), enclosingScope)));
            return arranged(
                    new Relation.SetOperation(operation, List.copyOf(operands), ResultColumns.of(operands)),
                    enclosingScope);
        }
        if (query instanceof Query.Parenthesized parenthesized) {
            Relation.Result inner = query(parenthesized.inner(), enclosingScope);
            return parenthesized.arrangement().isEmpty()
                    ? inner
                    : arranged(new Relation.Arranged(parenthesized, inner), enclosingScope);
        }
        Query.Values values = (Query.Values) query;
        return new Relation.Values(values, ResultColumns.of(values));
    }

    private Relation.Result arranged(Relation.Result result, EnclosingScope enclosingScope) {
        result.arrangement()
                .keys()
                .forEach(resolver(Scope.of("", result.columns()), enclosingScope, new ArrayList<>())::resolve);
        return result;
    }

    private Relation.Block block(Select select, EnclosingScope enclosingScope) {
        Optional<Visible> from = select.from().map(clause -> sources.from(clause.item(), enclosingScope));
        // Hive lets only the ON, WHERE and HAVING clauses of a subquery see the enclosing query.
        Scope own = from.map(Visible::scope).orElse(Scope.EMPTY).inside(Optional.empty());
        List<Relation.Result> subqueries = new ArrayList<>();
        NameResolver correlated = resolver(own.inside(enclosingScope.outer()), enclosingScope, subqueries);
        NameResolver local = dialect().correlatesEveryClause() ? correlated : resolver(own, enclosingScope, subqueries);

        select.where().ifPresent(where -> correlated.resolve(where.expression()));
        List<Expression> items = select.items().stream()
                .filter(item -> matching(item, own).isEmpty())
                .map(Select.Item::expression)
                .toList();
        Supplier<Columns> results =
                () -> ResultColumns.of(select, dialect(), item -> several(item, own, from.map(Visible::relation)));
        Columns columns = dialect().hasLateralAliases()
                ? withLateralAliases(select, items, own, local, results)
                : withExposedAliases(select, items, local, results);
        from.ifPresent(
                visible -> new RepeatedColumns(bindings, catalog.functions()).report(select, visible.relation()));
        select.having()
                .ifPresent(having -> correlated.resolveAfter(columns, select.groupingKeys(), having.expression()));

        select.qualify().ifPresent(qualify -> local.resolveAfter(columns, qualify.expression()));
        select.arrangement().keys().forEach(key -> local.resolveAfter(columns, key));

        Relation.Block block = new Relation.Block(
                select, from.map(Visible::relation), List.copyOf(subqueries), columns, select.resultCalls());
        blocks.add(block);
        return block;
    }

    /** Binds the keys, the items and the named windows as Hive does, and gives the block's columns. */
    private Columns withExposedAliases(
            Select select, List<Expression> items, NameResolver resolver, Supplier<Columns> results) {
        keysOf(select).forEach(resolver::resolve);
        ExposedAliases aliases = new ExposedAliases(select, catalog.functions());
        List<Select.Item> exposed = aliases.items();
        List<Expression> first = exposed.isEmpty()
                ? items
                : exposed.stream().map(Select.Item::expression).toList();
        first.forEach(resolver::resolve);
        Columns columns = results.get();
        Columns aliased = columns.computedBy(exposed);
        Consumer<Expression> withAliases = expression -> resolver.resolve(expression, aliased, aliases::hidesColumn);
        if (!exposed.isEmpty()) {
            items.stream().filter(item -> !first.contains(item)).forEach(withAliases);
        }
        select.windows().forEach(named -> named.window().expressions().forEach(withAliases));
        return columns;
    }

    /** The same, as Spark does. */
    private static Columns withLateralAliases(
            Select select, List<Expression> items, Scope scope, NameResolver resolver, Supplier<Columns> results) {
        LateralAliases aliases = new LateralAliases(select.items(), scope);
        List<Expression> all = Stream.of(
                        keysOf(select),
                        items.stream(),
                        select.windows().stream().flatMap(named -> named.window().expressions().stream()))
                .flatMap(Function.identity())
                .toList();
        all.stream().filter(expression -> !aliases.areUsedIn(expression)).forEach(resolver::resolve);
        Columns columns = results.get();
        Columns aliased = aliases.among(columns);
        all.stream()
                .filter(aliases::areUsedIn)
                .forEach(expression -> resolver.resolve(expression, aliased, name -> true));
        return columns;
    }

    /** With those of each grouping set. */
    private static Stream<Expression> keysOf(Select select) {
        return select.groupBy().stream()
                .flatMap(groupBy -> Stream.concat(
                        groupBy.keys().stream(), groupBy.sets().stream().flatMap(List::stream)));
    }

    Dialect dialect() {
        return catalog.settings().target().dialect();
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
                ? Optional.of(ResultColumns.generated(Name.keys(item.aliases())))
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

    Columns generated(Optional<Relation> input, Expression.Call function, List<Name> aliases) {
        return ResultColumns.generated(aliases.isEmpty() ? generatedNames.of(input, function) : Name.keys(aliases));
    }

    NameResolver resolver(Scope scope, EnclosingScope enclosingScope, List<Relation.Result> subqueries) {
        EnclosingScope inner = enclosingScope.inside(Optional.of(scope));
        return new NameResolver(bindings, catalog.functions(), scope, subquery -> {
            Relation.Result result = query(subquery, inner);
            subqueries.add(result);
            return result;
        });
    }

    /** Empty for a view that reads itself, which Hive would not have accepted. */
    Optional<Relation.Result> view(TableName name, Table.View view) {
        if (views.putIfAbsent(name, Optional.empty()) == null) {
            // The view's spans point into another text, so its problems are not this statement's.
            QueryBinder binder =
                    new QueryBinder(catalog, view.database(), bindings.withoutProblems(), generatedNames, views);
            views.put(name, Optional.of(binder.query(view.query(), EnclosingScope.NONE)));
        }
        return views.getOrDefault(name, Optional.empty());
    }
}
