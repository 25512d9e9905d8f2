package dev.hivetune.rules.join.manytomany;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Functions;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.ColumnRoles;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Stars;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.build.Comments;
import dev.hivetune.rewrite.build.JoinChange;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table or subquery on one side of a many-to-many join, and how a grouped subquery could stand in for it. */
final class RepeatedSource {
    private final ScriptStatement statement;
    private final JoinGraph graph;
    private final SourceUses uses;
    private final Relation source;
    private final Bindings bindings;
    private final Set<Column> joined = new HashSet<>();
    private final List<Expression> filters;
    private final List<Expression> named;
    private final List<Expression.Call> folded;

    RepeatedSource(ScriptStatement statement, JoinGraph graph, SourceUses uses, Relation source) {
        this.statement = statement;
        this.graph = graph;
        this.uses = uses;
        this.source = source;
        this.bindings = statement.bindings();
        graph.joinsAbove(source).stream()
                .flatMap(step -> graph.keysOf(step.getKey()).stream().map(key -> key.of(step.getValue())))
                .flatMap(bindings::referencesIn)
                .forEach(reference -> joined.add(reference.column()));
        this.filters = movableFilters();
        Set<Span> moved = Expression.withDescendants(filters).stream()
                .map(Expression::span)
                .collect(toSet());
        this.named = uses.of(source).stream()
                .filter(use -> !moved.contains(use.span()))
                .toList();
        this.folded = foldedAggregates();
    }

    /** By construction, or by a declared key, which is enough to leave a query alone. */
    static boolean mayBeUniqueIn(Set<Column> columns, Relation source, ScriptStatement statement) {
        Set<String> names = columns.stream().map(Column::name).collect(toSet());
        return source instanceof Relation.Scan scan
                ? scan.table().keys().unique().stream().anyMatch(names::containsAll)
                : statement.properties().uniqueKeys().of(source).stream().anyMatch(columns::containsAll);
    }

    Relation relation() {
        return source;
    }

    /** Its aggregates of one column each, which the subquery can compute. The block reads those columns in no other way. */
    List<Expression.Call> folded() {
        return folded;
    }

    JoinChange.GroupedSource grouped(Optional<NewColumn> weight) {
        Set<Column> seen = new HashSet<>();
        return new JoinChange.GroupedSource(
                source,
                keys(),
                folded.stream().filter(call -> seen.add(argumentOf(call))).toList(),
                weight,
                filters);
    }

    /** Whether grouping may leave fewer rows. */
    boolean mayShrink() {
        Set<Column> columns = keys().stream().map(this::columnOf).collect(toSet());
        return !columns.isEmpty()
                && !mayBeUniqueIn(columns, source, statement)
                && !isAggregated()
                && (statement.isFullyMeasured() || columns.stream().noneMatch(this::seemsToTellRowsApart));
    }

    private boolean isAggregated() {
        return source instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block block
                && (Blocks.aggregates(block, statement.functions())
                        || block.syntax().projection().distinct());
    }

    /** A moment, or something other than the key that the block counts, such as the orders of a customer. */
    private boolean seemsToTellRowsApart(Column column) {
        return !joined.contains(column)
                && (new ColumnRoles(statement.properties()).isMoment(column)
                        || (column.name().endsWith("id") && isCountedDistinct(column)));
    }

    private boolean isCountedDistinct(Column column) {
        return graph.block().resultCalls().stream()
                .filter(Expression.Call::distinct)
                .flatMap(call -> call.arguments().stream())
                .flatMap(argument -> Stream.concat(Stream.of(argument), Branches.of(argument).stream()))
                .anyMatch(value -> bindings.column(value).equals(Optional.of(column)));
    }

    Optional<String> obstacle() {
        if (graph.joins().stream().anyMatch(join -> !join.syntax().using().isEmpty())) {
            return Optional.of("one of its joins has USING");
        }
        return uses.whyIncomplete(source)
                .or(() -> keys().stream()
                        .map(this::columnOf)
                        .filter(this::cannotBeGroupedBy)
                        .findFirst()
                        .map(column -> "it reads " + column.name()
                                + ", and a GROUP BY does not keep every floating-point or complex value as it is"));
    }

    private boolean cannotBeGroupedBy(Column column) {
        return statement.properties().isComplex(column)
                || statement.properties().types().of(column).is(RoughType.Family.FLOATING);
    }

    /** The block of a plain subquery of which every column is a key, so that it needs only a DISTINCT. */
    Optional<Relation.Block> asOwnSubquery() {
        return source instanceof Relation.Nested nested
                        && nested.syntax() instanceof FromItem.Derived
                        && nested.query() instanceof Relation.Block block
                        && isPlain(block)
                        && folded.isEmpty()
                        && keys().size() == nested.columns().known().size()
                ? Optional.of(block)
                : Optional.empty();
    }

    /** Hive 2 and 3 refuse an expression that DISTINCT lists twice. */
    private boolean isPlain(Relation.Block block) {
        List<Select.Item> items = block.syntax().items();
        return !Stars.in(block.syntax())
                && !Blocks.hasWindow(block)
                && block.arrangement().isEmpty()
                && block.subqueries().isEmpty()
                && block.syntax().qualify().isEmpty()
                && new Determinism(statement.functions())
                        .whyNondeterministic(block)
                        .isEmpty()
                && !Blocks.calls(block, call -> statement.functions().kindOf(call) == Functions.Kind.TABLE)
                && items.stream().noneMatch(item -> Conditions.isConstant(item.expression()))
                && items.stream()
                                .map(item -> bindings.canonical(item.expression()))
                                .distinct()
                                .count()
                        == items.size();
    }

    private List<Expression> keys() {
        Set<Column> seen = folded.stream().map(this::argumentOf).collect(Collectors.toCollection(HashSet::new));
        return named.stream().filter(use -> seen.add(columnOf(use))).toList();
    }

    private List<Expression.Call> foldedAggregates() {
        Map<Column, Long> mentions =
                named.stream().collect(Collectors.groupingBy(this::columnOf, Collectors.counting()));
        Map<Column, List<Expression.Call>> calls = graph.block().resultCalls().stream()
                .filter(this::isOfOneOwnColumn)
                .collect(Collectors.groupingBy(this::argumentOf, LinkedHashMap::new, Collectors.toList()));
        return calls.entrySet().stream()
                .filter(own -> mentions.getOrDefault(own.getKey(), 0L)
                                == own.getValue().size()
                        && own.getValue().stream()
                                        .map(Expression.Call::name)
                                        .distinct()
                                        .count()
                                == 1)
                .flatMap(own -> own.getValue().stream())
                .toList();
    }

    private boolean isOfOneOwnColumn(Expression.Call call) {
        return statement.functions().isGroupAggregate(call)
                && Set.of("min", "max", "sum").contains(call.name())
                && !call.distinct()
                && call.children().size() == 1
                && bindings.column(call.arguments().get(0))
                                .flatMap(graph::ownerOf)
                                .orElse(null)
                        == source;
    }

    /**
     * The conditions on this source alone that remove its rows before any join. One may guard another that would fail,
     * so they move together or not at all. An engine pushes those that stay through the grouping.
     */
    private List<Expression> movableFilters() {
        List<Expression> clauses = new ArrayList<>();
        boolean isPadded = false;
        for (Map.Entry<Relation.Join, JoinSide> step : graph.joinsAbove(source)) {
            if (!isPadded && !step.getValue().isPreserved(step.getKey())) {
                step.getKey().syntax().on().ifPresent(clauses::add);
            }
            isPadded |= step.getValue().isPadded(step.getKey());
        }
        Optional<Expression> where = graph.block().syntax().where().map(Select.Condition::expression);
        if (!isPadded) {
            where.ifPresent(clauses::add);
        }
        List<Expression> own = new ArrayList<>();
        for (Expression clause : clauses) {
            List<Expression> operands =
                    Conditions.operands(clause, Operator.AND).orElse(List.of(clause));
            List<Expression> filters = operands.stream()
                    .filter(operand -> graph.readsOnly(source, operand))
                    .toList();
            boolean isWhere = clause == where.orElse(null);
            if (!filters.isEmpty()
                    && ((!isWhere
                                    && operands.stream()
                                            .allMatch(operand ->
                                                    graph.onlySourceOf(operand).isPresent()))
                            || hasComment(
                                    isWhere
                                            ? graph.block()
                                                    .syntax()
                                                    .whereWithGap()
                                                    .orElseThrow()
                                            : clause.span())
                            || !filters.stream().allMatch(this::canMove))) {
                return List.of();
            }
            own.addAll(filters);
        }
        return List.copyOf(own);
    }

    private boolean hasComment(Span clause) {
        return !Comments.in(statement.source(), Comments.withTrailing(statement.source(), clause))
                .isEmpty();
    }

    /** From a filter on a key, an engine infers one for the other side, which may choose its partitions. */
    private boolean canMove(Expression filter) {
        boolean boundsKey = !Conditions.isNotNullTest(filter)
                && !Conditions.is(filter, Operator.NOT_EQUAL)
                && bindings.referencesIn(filter).map(Reference::column).anyMatch(joined::contains);
        return !boundsKey && filter.descendants().noneMatch(Expression.Subquery.class::isInstance);
    }

    private Column argumentOf(Expression.Call call) {
        return columnOf(call.arguments().get(0));
    }

    private Column columnOf(Expression name) {
        return bindings.column(name).orElseThrow();
    }
}
