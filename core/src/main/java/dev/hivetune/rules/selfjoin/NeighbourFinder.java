package dev.hivetune.rules.selfjoin;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.ColumnSpelling;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.plan.shape.SourceMatch;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import dev.hivetune.syntax.tree.Window;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds where a block joins numbered rows to those just before or after them. */
final class NeighbourFinder {
    private static final Set<String> RANKS = Set.of("rank", "dense_rank");

    /** A condition that the partner's number is one less, for {@code lag}, or one more, for {@code lead}. */
    private record Step(Expression condition, Expression number, String function) {}

    /** A column, plus or minus one. */
    private record Shifted(Expression column, int by) {}

    private final ScriptStatement statement;
    private final Bindings bindings;
    private final JoinGraph graph;

    private NeighbourFinder(ScriptStatement statement, Relation.Block block) {
        this.statement = statement;
        this.bindings = statement.bindings();
        this.graph = new JoinGraph(statement.bound(), block);
    }

    static boolean mayBeIn(Relation.Block block) {
        return Blocks.hasJoin(block) && numbered(block).size() > 1;
    }

    static List<SelfJoin> in(ScriptStatement statement) {
        return statement.blocks().stream()
                .filter(block -> mayBeIn(block) && SelfJoin.hasPlainInput(block))
                .flatMap(block -> new NeighbourFinder(statement, block).sites().stream())
                .toList();
    }

    private static List<Relation.Nested> numbered(Relation.Block block) {
        return FromClause.parts(block).stream()
                .flatMap(part -> part instanceof Relation.Nested nested
                                && nested.query() instanceof Relation.Block inner
                                && Blocks.hasWindow(inner)
                        ? Stream.of(nested)
                        : Stream.empty())
                .toList();
    }

    /** A source that is a partner has none of its own, since it goes. */
    private List<SelfJoin> sites() {
        List<Lookup> lookups = new ArrayList<>();
        List<Relation.Nested> earlier = new ArrayList<>();
        for (Relation.Nested source : numbered(graph.block())) {
            earlier.stream()
                    .filter(own -> SelfJoin.isInEveryRow(own, graph))
                    .flatMap(own -> lookup(own, source).stream())
                    .findFirst()
                    .ifPresentOrElse(lookups::add, () -> earlier.add(source));
        }
        return SelfJoin.of(statement, graph, lookups);
    }

    private Optional<Lookup> lookup(Relation.Nested own, Relation.Nested partner) {
        Optional<Relation.Join> left = SelfJoin.leftJoinTo(partner, graph);
        if (left.isEmpty() && !SelfJoin.isInEveryRow(partner, graph)) {
            return Optional.empty();
        }
        List<Expression> conditions = left.map(Conditions::ofOn).orElseGet(() -> SelfJoin.conditionsOfEveryRow(graph));
        return conditions.stream()
                .flatMap(condition -> stepIn(condition, own, partner).stream())
                .filter(step -> SourceMatch.haveSameRows(graph, own, graph, partner))
                .flatMap(step -> lookup(own, partner, step, conditions, left.isPresent()).stream())
                .findFirst();
    }

    /** An inner join keeps its step, which then drops the row at the end of each partition. */
    private Optional<Lookup> lookup(
            Relation.Nested own, Relation.Nested partner, Step step, List<Expression> conditions, boolean isLeft) {
        Optional<Window> window = numbering(step.number(), (Relation.Block) own.query());
        List<Expression> keys = new ArrayList<>();
        List<Expression> ties = new ArrayList<>(isLeft ? List.of(step.condition()) : List.of());
        for (Expression written : window.map(Window::partitionBy).orElse(List.of())) {
            Optional<Expression> tie = conditions.stream()
                    .filter(condition -> keyIn(condition, written, own, partner).isPresent())
                    .findFirst();
            if (tie.isEmpty()) {
                return Optional.empty();
            }
            ties.add(tie.get());
            keys.add(keyIn(tie.get(), written, own, partner).orElseThrow());
        }
        if (window.isEmpty() || (isLeft && !ties.containsAll(conditions))) {
            return Optional.empty();
        }
        List<NewExpression> partition = keys.stream().map(NewExpression::kept).toList();
        Map<Column, Lookup.Value> values = new HashMap<>();
        for (Column column : partner.columns().inUse()) {
            Optional<Name> name = Optional.of(ColumnSpelling.of(column, statement.bound()));
            NewExpression value = new NewExpression.Qualified(
                    FromClause.alias(own).orElseThrow(), new NewExpression.StoredName(column.name()));
            values.put(
                    column,
                    new Lookup.Window(
                            new NewColumn(
                                    Optional.empty(),
                                    name,
                                    "row",
                                    step.function().equals("lag") ? "before" : "after"),
                            new NewExpression.Windowed(
                                    NewExpression.call(step.function(), value),
                                    partition,
                                    Optional.of(NewExpression.kept(step.number()))),
                            Optional.of(NewExpression.Keyword.NULL)));
        }
        return Optional.of(new Lookup(
                partner.query(),
                Optional.of(partner),
                partner.syntax().span(),
                List.of(own),
                List.of(),
                keys,
                ties,
                values,
                Set.of(),
                !isLeft));
    }

    /** The window of a column that numbers the rows of each partition 1, 2, 3 and so on. */
    private Optional<Window> numbering(Expression number, Relation.Block query) {
        Select select = query.syntax();
        boolean keepsEveryRowOnce = select.qualify().isEmpty()
                && select.arrangement().limit().isEmpty()
                && select.items().stream()
                        .flatMap(item -> item.expression().descendants())
                        .noneMatch(part -> part instanceof Expression.Call call
                                && statement.functions().kindOf(call) == Functions.Kind.TABLE);
        return itemOf(number)
                .filter(item -> keepsEveryRowOnce)
                .flatMap(item -> item.withoutParentheses() instanceof Expression.Call call
                        ? call.over()
                                .filter(window -> window.base().isEmpty()
                                        && (call.name().equals("row_number")
                                                || (RANKS.contains(call.name()) && hasNoTies(window, query))))
                        : Optional.empty());
    }

    /** No two groups agree in all their keys. */
    private boolean hasNoTies(Window window, Relation.Block query) {
        Set<CanonicalExpression> sorted =
                window.expressions().stream().map(bindings::canonical).collect(toSet());
        return query.syntax().groupBy().isPresent()
                && !Blocks.hasGroupingSets(query)
                && query.syntax().groupingKeys().stream()
                        .allMatch(key -> bindings.readsColumn(key)
                                && sorted.contains(bindings.canonical(key))
                                && !statement.properties().types().of(key).is(RoughType.Family.FLOATING));
    }

    /** The block's name for a key of the window, if a condition equates that with the partner's. */
    private Optional<Expression> keyIn(Expression condition, Expression key, Relation own, Relation partner) {
        return OwnAggregateFinder.bothWays(condition)
                .filter(sides -> areOneColumn(sides.get(0), own, sides.get(1), partner))
                .map(sides -> sides.get(0))
                .filter(name -> isSelected(key, name))
                .findFirst();
    }

    private Optional<Step> stepIn(Expression condition, Relation own, Relation partner) {
        return OwnAggregateFinder.bothWays(condition)
                .flatMap(sides -> {
                    Shifted one = shifted(sides.get(0));
                    Shifted other = shifted(sides.get(1));
                    int distance = one.by() - other.by();
                    return Math.abs(distance) == 1 && areOneColumn(one.column(), own, other.column(), partner)
                            ? Stream.of(new Step(condition, one.column(), distance > 0 ? "lead" : "lag"))
                            : Stream.empty();
                })
                .findFirst();
    }

    static boolean isNumbering(Expression value) {
        return value.withoutParentheses() instanceof Expression.Call call
                && (call.name().equals("row_number") || RANKS.contains(call.name()));
    }

    /** Whether it is a row's number, perhaps plus or minus one. */
    static boolean isShiftedNumber(Expression value, Bindings bindings) {
        return isNumbering(new Lineage(bindings).definition(shifted(value).column()));
    }

    private static Shifted shifted(Expression value) {
        for (Operator sign : List.of(Operator.ADD, Operator.SUBTRACT)) {
            List<Expression> operands = Conditions.operands(value, sign).orElse(List.of());
            if (operands.size() == 2
                    && operands.get(1) instanceof Expression.Literal literal
                    && literal.kind() == Expression.Literal.Kind.NUMBER
                    && literal.value().equals("1")) {
                return new Shifted(operands.get(0), sign == Operator.ADD ? 1 : -1);
            }
        }
        return new Shifted(value, 0);
    }

    private boolean areOneColumn(Expression one, Relation own, Expression other, Relation partner) {
        Optional<String> name = nameIn(own, one);
        return name.isPresent() && name.equals(nameIn(partner, other));
    }

    private Optional<String> nameIn(Relation source, Expression expression) {
        return bindings.column(expression)
                .filter(column -> graph.ownerOf(column).orElse(null) == source)
                .map(Column::name);
    }

    /** Whether a subquery's column is an expression of its input, as an item or under a star. */
    private boolean isSelected(Expression value, Expression name) {
        return itemOf(name).map(bindings::canonical).equals(Optional.of(bindings.canonical(value)))
                || bindings.column(value)
                        .filter(input -> new Lineage(bindings)
                                .chain(bindings.column(name).orElseThrow())
                                .contains(input))
                        .isPresent();
    }

    /** What a subquery's own select list has for one of its columns. */
    private Optional<Expression> itemOf(Expression name) {
        return bindings.column(name)
                .flatMap(column -> column.origin() instanceof Origin.Passed passed
                                && passed.from().get(0).origin() instanceof Origin.Computed item
                        ? Optional.of(item.expression())
                        : Optional.empty());
    }
}
