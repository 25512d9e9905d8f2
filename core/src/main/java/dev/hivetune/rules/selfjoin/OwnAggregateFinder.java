package dev.hivetune.rules.selfjoin;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.CommonTables;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.plan.shape.SourceMatch;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Finds the aggregates of a block's own sources that it joins, or reads as scalar subqueries. */
final class OwnAggregateFinder {
    /** Every engine has these as window functions, and the order of the rows does not show in them. */
    private static final Set<String> WINDOWED = Set.of("count", "sum", "avg", "min", "max");

    /** One of the aggregate's keys, the block's expression for it, and the block's condition that equates them, if any. */
    private record Key(Expression inner, Expression outer, Optional<Expression> tie) {}

    private final ScriptStatement statement;
    private final Bindings bindings;
    private final JoinGraph graph;
    private final List<Expression> conditions;

    private OwnAggregateFinder(ScriptStatement statement, Relation.Block block) {
        this.statement = statement;
        this.bindings = statement.bindings();
        this.graph = new JoinGraph(statement.bound(), block);
        this.conditions = SelfJoin.conditionsOfEveryRow(graph);
    }

    static boolean mayBeIn(Relation.Block block, Functions functions) {
        if (block.subqueries().isEmpty() && !Blocks.hasJoin(block)) {
            return false;
        }
        List<Relation> sources = SourceMatch.sourcesOf(block);
        return Stream.concat(
                        block.subqueries().stream(),
                        sources.stream()
                                .filter(Relation.Nested.class::isInstance)
                                .flatMap(part -> part.inputs().stream()))
                .anyMatch(query -> query instanceof Relation.Block inner
                        && Blocks.aggregates(inner, functions)
                        && SourceMatch.sourcesOf(inner).stream()
                                .allMatch(again ->
                                        sources.stream().anyMatch(own -> SourceMatch.mayHaveSameRows(again, own))));
    }

    static List<SelfJoin> in(ScriptStatement statement) {
        return statement.blocks().stream()
                .filter(block -> mayBeIn(block, statement.functions()) && SelfJoin.hasPlainInput(block))
                .flatMap(block -> new OwnAggregateFinder(statement, block).sites().stream())
                .toList();
    }

    private List<SelfJoin> sites() {
        List<Lookup> lookups = new ArrayList<>();
        for (Relation part : graph.parts()) {
            if (part instanceof Relation.Nested nested && isReadOnlyHere(nested)) {
                firstOf(nested.query(), (inner, match) -> joined(nested, inner, match))
                        .ifPresent(lookups::add);
            }
        }
        List<Expression> places =
                new ArrayList<>(Conditions.ofWhere(graph.block().syntax()));
        if (!Blocks.aggregates(graph.block(), statement.functions())) {
            graph.block().syntax().items().forEach(item -> places.add(item.expression()));
        }
        for (Expression part : Expression.withDescendants(places)) {
            if (part instanceof Expression.ScalarSubquery scalar && scalar.query() instanceof Select) {
                bindings.subquery(scalar)
                        .flatMap(query -> firstOf(query, (inner, match) -> scalar(scalar, inner, match)))
                        .ifPresent(lookups::add);
            }
        }
        return SelfJoin.of(statement, graph, lookups);
    }

    private boolean isReadOnlyHere(Relation.Nested nested) {
        return nested.syntax() instanceof FromItem.Derived derived
                ? derived.query() instanceof Select && derived.columns().isEmpty()
                : CommonTables.of(statement.bound()).readBy(nested).isPresent()
                        && statement.properties().readers().of(nested.query()).size() == 1;
    }

    private Optional<Lookup> firstOf(
            Relation.Result query, BiFunction<Relation.Block, SourceMatch, Optional<Lookup>> lookup) {
        if (!(query instanceof Relation.Block inner && isPlainAggregate(inner))) {
            return Optional.empty();
        }
        return SourceMatch.all(new JoinGraph(statement.bound(), inner), graph).stream()
                .filter(match -> match.outerSources().stream().allMatch(own -> SelfJoin.isInEveryRow(own, graph)))
                .flatMap(match -> lookup.apply(inner, match).stream())
                .findFirst();
    }

    private boolean isPlainAggregate(Relation.Block inner) {
        Select select = inner.syntax();
        return Blocks.aggregates(inner, statement.functions())
                && SelfJoin.hasPlainInput(inner)
                && FromClause.joins(inner).stream()
                        .allMatch(join ->
                                FromClause.isInner(join) && join.subqueries().isEmpty())
                && inner.subqueries().isEmpty()
                && select.having().isEmpty()
                && select.qualify().isEmpty()
                && select.arrangement().isEmpty()
                && select.projection().hint().isEmpty()
                && select.projection().transform().isEmpty()
                && !select.projection().distinct()
                && !Blocks.hasWindow(inner)
                && !Blocks.hasGroupingSets(inner)
                && !Stars.in(select)
                && inner.columns().known().size() == select.items().size();
    }

    private Optional<Lookup> joined(Relation.Nested nested, Relation.Block inner, SourceMatch match) {
        Optional<Relation.Join> left = SelfJoin.leftJoinTo(nested, graph);
        if (!left.map(join -> keepsRowsOf(join, match)).orElseGet(() -> SelfJoin.isInEveryRow(nested, graph))) {
            return Optional.empty();
        }
        List<Expression> ties = left.map(Conditions::ofOn).orElse(conditions);
        List<Key> keys = new ArrayList<>();
        for (Expression written : inner.syntax().groupingKeys()) {
            Optional<Key> key = GroupByPositions.resolve(written, inner.syntax(), statement.settings())
                    .filter(resolved -> readsInput(resolved, match))
                    .flatMap(resolved -> ties.stream()
                            .flatMap(tie -> keyIn(tie, resolved, nested, match).stream())
                            .findFirst());
            if (key.isEmpty()) {
                return Optional.empty();
            }
            keys.add(key.get());
        }
        Set<Span> tied = keys.stream()
                .flatMap(key -> key.tie().stream())
                .map(Expression::span)
                .collect(toSet());
        if (left.isPresent() && !ties.stream().map(Expression::span).allMatch(tied::contains)) {
            return Optional.empty();
        }
        Map<Column, Lookup.Value> values = new HashMap<>();
        for (int i = 0; i < inner.syntax().items().size(); i++) {
            Column column = nested.columns().known().get(i);
            Select.Item item = inner.syntax().items().get(i);
            keyOf(item.expression(), keys)
                    .<Lookup.Value>map(Lookup.OwnKey::new)
                    .or(() -> window(item, keys, match, Optional.of(NewExpression.Keyword.NULL)))
                    .ifPresent(value -> values.put(column, value));
        }
        return sharedFilters(Conditions.ofWhereAndOn(inner), match)
                .map(filters -> new Lookup(
                        inner,
                        Optional.of(nested),
                        nested.syntax().span(),
                        match.outerSources(),
                        filters,
                        outerOf(keys),
                        keys.stream().flatMap(key -> key.tie().stream()).toList(),
                        values,
                        computedBy(inner, match),
                        left.isEmpty()));
    }

    private static boolean keepsRowsOf(Relation.Join left, SourceMatch match) {
        List<Relation> kept = FromClause.parts(left.left());
        return match.outerSources().stream().allMatch(own -> kept.stream().anyMatch(part -> part == own));
    }

    private Optional<Key> keyIn(Expression tie, Expression key, Relation.Nested nested, SourceMatch match) {
        return bothWays(tie)
                .filter(sides -> bindings.column(sides.get(0))
                        .filter(column -> graph.ownerOf(column).orElse(null) == nested)
                        .filter(column -> column.origin() instanceof Origin.Passed passed
                                && passed.from().get(0).origin() instanceof Origin.Computed item
                                && bindings.canonical(item.expression()).equals(bindings.canonical(key)))
                        .isPresent())
                .flatMap(sides -> ownCopyOf(key, sides.get(1), match).stream())
                .findFirst()
                .map(outer -> new Key(key, outer, Optional.of(tie)));
    }

    private Optional<Lookup> scalar(Expression.ScalarSubquery scalar, Relation.Block inner, SourceMatch match) {
        if (inner.syntax().groupBy().isPresent() || inner.syntax().items().size() != 1) {
            return Optional.empty();
        }
        List<Key> keys = new ArrayList<>();
        List<Expression> own = new ArrayList<>();
        for (Expression condition : Conditions.ofWhereAndOn(inner)) {
            bothWays(condition)
                    .filter(sides -> readsInput(sides.get(0), match))
                    .flatMap(sides -> ownCopyOf(sides.get(0), sides.get(1), match)
                            .map(outer -> new Key(sides.get(0), outer, Optional.empty()))
                            .stream())
                    .findFirst()
                    .ifPresentOrElse(keys::add, () -> own.add(condition));
        }
        Select.Item item = inner.syntax().items().get(0);
        Optional<NewExpression> ofNoRows = valueOfNoRows(item.expression());
        boolean dropsNullKeys = ofNoRows.equals(Optional.of(NewExpression.Keyword.NULL))
                && Conditions.ofWhere(graph.block().syntax()).stream()
                        .anyMatch(condition -> Conditions.isNullRejecting(
                                condition, part -> part.span().equals(scalar.span())));
        return window(item, keys, match, ofNoRows)
                .flatMap(value -> sharedFilters(own, match)
                        .map(filters -> new Lookup(
                                inner,
                                Optional.empty(),
                                scalar.span(),
                                match.outerSources(),
                                filters,
                                outerOf(keys),
                                List.of(),
                                Map.of(inner.columns().known().get(0), value),
                                computedBy(inner, match),
                                dropsNullKeys)));
    }

    private Optional<NewExpression> valueOfNoRows(Expression item) {
        if (item.withoutParentheses() instanceof Expression.Call call
                && call.name().equals("count")) {
            return Optional.of(NewExpression.number(0));
        }
        return Conditions.yieldsNull(
                        item,
                        part -> statement.functions().isGroupAggregate(part)
                                && !((Expression.Call) part).name().equals("count"))
                ? Optional.of(NewExpression.Keyword.NULL)
                : Optional.empty();
    }

    /** The block's expression for a key, if a value is that or equals it in every row. */
    private Optional<Expression> ownCopyOf(Expression key, Expression value, SourceMatch match) {
        if (match.isSame(key, value)) {
            return Optional.of(value);
        }
        return conditions.stream()
                .flatMap(OwnAggregateFinder::bothWays)
                .filter(sides -> bindings.canonical(sides.get(0)).equals(bindings.canonical(value)))
                .map(sides -> sides.get(1))
                .filter(own -> match.isSame(key, own)
                        && bindings.column(value)
                                .filter(column -> statement
                                        .properties()
                                        .uniqueKeys()
                                        .types()
                                        .areAlike(column, own))
                                .isPresent())
                .findFirst();
    }

    /** The block's copy of each of the aggregate's filters. Without one, some rows would lack their group. */
    private Optional<List<Expression>> sharedFilters(List<Expression> filters, SourceMatch match) {
        Map<Span, Expression> shared = new LinkedHashMap<>();
        for (Expression filter : filters) {
            Optional<Expression> copy = conditions.stream()
                    .filter(condition -> readsOnlyInput(filter, match) && match.isSame(filter, condition))
                    .findFirst();
            if (copy.isEmpty()) {
                return Optional.empty();
            }
            shared.put(copy.get().span(), copy.get());
        }
        return Optional.of(List.copyOf(shared.values()));
    }

    private Optional<Lookup.Value> window(
            Select.Item item, List<Key> keys, SourceMatch match, Optional<NewExpression> withoutPartner) {
        List<Expression.Call> aggregates = item.expression()
                .descendants()
                .filter(statement.functions()::isGroupAggregate)
                .map(Expression.Call.class::cast)
                .toList();
        if (aggregates.isEmpty()
                || !readsOnlyInput(item.expression(), match)
                || !aggregates.stream().allMatch(call -> hasWindowForm(call))) {
            return Optional.empty();
        }
        List<NewExpression> partition =
                outerOf(keys).stream().map(NewExpression::kept).toList();
        NewExpression value = NewExpression.replacing(
                item.expression(),
                part -> statement.functions().isGroupAggregate(part)
                        ? Optional.of(new NewExpression.Windowed(
                                NewExpression.replacing(part, inside -> renamed(inside, match)),
                                partition,
                                Optional.empty()))
                        : renamed(part, match));
        Expression.Call first = aggregates.get(0);
        NewColumn column = new NewColumn(
                item.alias().filter(alias -> !isInputName(alias, match)),
                AggregationTerm.of(first, bindings).stem(),
                "row",
                first.name());
        return Optional.of(new Lookup.Window(column, value, withoutPartner));
    }

    /** As an alias beside the windows, it could pass for the column in them. */
    private static boolean isInputName(Name name, SourceMatch match) {
        return match.outerSources().stream()
                .flatMap(source -> FromClause.ownColumnList(source).orElseThrow().inUse().stream())
                .anyMatch(column -> column.name().equals(name.key()));
    }

    private static boolean hasWindowForm(Expression.Call call) {
        return WINDOWED.contains(call.name())
                && !call.distinct()
                && call.children().size() == 1
                && !(call.arguments().get(0) instanceof Expression.Star star
                        && star.table().isPresent());
    }

    /** A qualified column of the aggregate's input, under the name that the block has for its source. */
    private Optional<NewExpression> renamed(Expression part, SourceMatch match) {
        return part instanceof Expression.Field field
                ? bindings.column(field)
                        .flatMap(match::partnerOf)
                        .flatMap(FromClause::alias)
                        .map(alias -> new NewExpression.Qualified(alias, new NewExpression.KeptName(field.name())))
                : Optional.empty();
    }

    private Optional<Expression> keyOf(Expression item, List<Key> keys) {
        return keys.stream()
                .filter(key -> bindings.canonical(key.inner()).equals(bindings.canonical(item)))
                .map(Key::outer)
                .findFirst();
    }

    private List<Expression> outerOf(List<Key> keys) {
        Set<CanonicalExpression> seen = new HashSet<>();
        return keys.stream()
                .map(Key::outer)
                .filter(key -> seen.add(bindings.canonical(key)))
                .toList();
    }

    private Set<Column> computedBy(Relation.Block inner, SourceMatch match) {
        List<Column> read = inner.expressions().stream()
                .flatMap(bindings::referencesIn)
                .map(Reference::column)
                .toList();
        return match.outerSources().stream()
                .flatMap(source -> FromClause.ownColumnList(source).orElseThrow().inUse().stream())
                .filter(own -> read.stream().anyMatch(column -> match.isSame(column, own)))
                .collect(toSet());
    }

    private boolean readsInput(Expression expression, SourceMatch match) {
        return bindings.readsColumn(expression) && readsOnlyInput(expression, match);
    }

    private boolean readsOnlyInput(Expression expression, SourceMatch match) {
        return bindings.referencesIn(expression)
                .allMatch(reference -> reference.reach() == Reference.Reach.INPUT
                        && match.partnerOf(reference.column()).isPresent());
    }

    /** The sides of an equality, in each order. */
    static Stream<List<Expression>> bothWays(Expression condition) {
        return Conditions.operands(condition, Operator.EQUAL).stream()
                .flatMap(sides -> Stream.of(sides, List.of(sides.get(1), sides.get(0))));
    }
}
