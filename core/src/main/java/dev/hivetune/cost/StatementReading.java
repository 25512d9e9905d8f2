package dev.hivetune.cost;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.GroupByPositions;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.reading.RankFilter;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.syntax.tree.Select;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What estimates need to know of one statement's plan. No size enters it, so one serves every guess. */
public final class StatementReading {
    private final BoundStatement statement;
    private final Usage usage;
    private final PushedFilters filters;
    private final JoinConditions joins;
    private final Lazy<CrossJoins> crossJoins;
    private final UniqueKeys uniqueKeys;
    private final IdentityHashMap<Relation.Block, Boolean> aggregating = new IdentityHashMap<>(1);
    private final IdentityHashMap<Relation, Boolean> partitioned = new IdentityHashMap<>(1);
    private final IdentityHashMap<Relation.Block, Predicate<Expression>> pinned = new IdentityHashMap<>();

    StatementReading(BoundStatement statement, Usage usage) {
        this.statement = statement;
        this.usage = usage;
        this.filters = new PushedFilters(usage);
        this.joins = new JoinConditions(statement, usage);
        this.crossJoins = new Lazy<>(() -> new CrossJoins(statement));
        this.uniqueKeys = new UniqueKeys(statement);
    }

    /** Of those that run a query. */
    static List<StatementReading> ofQueries(List<BoundStatement> statements) {
        return statements.stream()
                .filter(statement -> !statement.results().isEmpty())
                .map(statement -> new StatementReading(statement, new Usage(statement)))
                .toList();
    }

    public BoundStatement statement() {
        return statement;
    }

    public UniqueKeys uniqueKeys() {
        return uniqueKeys;
    }

    public boolean aggregates(Relation.Block block) {
        return aggregating.computeIfAbsent(block, asked -> Blocks.aggregates(asked, statement.functions()));
    }

    /** Whether a join has no equality to shuffle or hash by, so that every row meets every other. */
    public boolean isNestedLoop(Relation.Join join) {
        JoinConditions.Tie tie = joins.of(join);
        return tie.left().isEmpty()
                && (!tie.others().isEmpty() || crossJoins.get().contains(join));
    }

    /** Equal for two scans that surely read the same partitions. Without DDL, any filter may choose partitions. */
    public Set<String> partitionsOf(Relation.Scan scan) {
        return filters.on(scan).stream()
                .filter(filter -> scan.table().equals(Table.UNKNOWN) || usage.prunes(filter))
                .map(filter -> spelling(statement.bindings().canonical(filter)))
                .collect(toSet());
    }

    private String spelling(CanonicalExpression expression) {
        return expression
                .column()
                .map(column -> usage.stored(column).orElse(column).name())
                .orElseGet(() -> expression.parts().stream()
                        .map(this::spelling)
                        .collect(joining(", ", expression.form() + "(", ")")));
    }

    /** The arguments of each different distinct aggregate of a block. */
    public List<List<Expression>> distinctArguments(Relation.Block block) {
        Map<List<CanonicalExpression>, List<Expression>> different = new LinkedHashMap<>();
        for (Expression.Call call : block.resultCalls()) {
            if (call.distinct()
                    && call.over().isEmpty()
                    && !Set.of("min", "max").contains(call.name())) {
                different.putIfAbsent(
                        call.arguments().stream()
                                .map(statement.bindings()::canonical)
                                .toList(),
                        call.arguments());
            }
        }
        return List.copyOf(different.values());
    }

    /** The keys of a block's GROUP BY, with the select item in place of a position. */
    public List<Expression> groupingKeys(Relation.Block block) {
        return block.syntax().groupingKeys().stream()
                .map(key -> GroupByPositions.resolve(key, block.syntax(), statement.settings())
                        .orElse(key))
                .toList();
    }

    Usage usage() {
        return usage;
    }

    PushedFilters filters() {
        return filters;
    }

    JoinConditions joins() {
        return joins;
    }

    /** The tables whose rows a result or an aggregate is about. The others are only looked up. */
    static Set<TableName> drivingTablesOf(List<StatementReading> statements) {
        return statements.stream()
                .flatMap(statement -> statement.drivingTables().stream())
                .collect(toSet());
    }

    private Set<TableName> drivingTables() {
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Relation> pending = new ArrayDeque<>(statement.results());
        blocks().filter(this::aggregates).forEach(pending::add);
        Set<TableName> tables = new HashSet<>();
        while (!pending.isEmpty()) {
            Relation next = pending.pop();
            if (!seen.add(next)) {
                continue;
            }
            if (next instanceof Relation.Scan scan) {
                tables.add(scan.name());
            } else if (next instanceof Relation.Join join) {
                boolean fromRight = isPartitioned(join.left()) == isPartitioned(join.right())
                        ? join.syntax().kind() == FromItem.Join.Kind.RIGHT
                        : isPartitioned(join.right());
                pending.add(fromRight ? join.right() : join.left());
            } else {
                pending.addAll(
                        next instanceof Relation.Block block
                                ? block.from().stream().toList()
                                : next.inputs());
            }
        }
        return tables;
    }

    private boolean isPartitioned(Relation relation) {
        Boolean known = partitioned.get(relation);
        if (known == null) {
            known = relation instanceof Relation.Scan scan
                    && !scan.table().partitionColumns().isEmpty();
            for (Relation input : relation.inputs()) {
                known |= isPartitioned(input);
            }
            partitioned.put(relation, known);
        }
        return known;
    }

    /** What the statement counts distinct, keeps the first row of, or groups by before it aggregates again. */
    List<List<Expression>> likelyKeys() {
        List<List<Expression>> keys = new ArrayList<>();
        blocks().forEach(block -> {
            Set<CanonicalExpression> grouped = groupingKeys(block).stream()
                    .map(statement.bindings()::canonical)
                    .collect(toSet());
            distinctArguments(block).stream()
                    .filter(argument -> !argument.stream()
                            .map(statement.bindings()::canonical)
                            .allMatch(grouped::contains))
                    .forEach(keys::add);
            for (Expression condition : Conditions.ofWhereAndOn(block)) {
                RankFilter.of(condition, statement.bindings())
                        .filter(RankFilter::keepsOneRow)
                        .ifPresent(filter -> keys.add(filter.partitionKeys()));
            }
        });
        List<Relation> aggregated = blocks().filter(this::aggregates)
                .flatMap(block -> block.from().stream())
                .toList();
        for (Relation relation : Relation.withDescendants(aggregated)) {
            if (relation instanceof Relation.Block block
                    && distinctArguments(block).isEmpty()) {
                keys.addAll(deduplicatedBy(block));
            }
        }
        return keys;
    }

    /** Grouping sets deduplicate side by side if none of them is the finest level of a report. */
    private static List<List<Expression>> deduplicatedBy(Relation.Block block) {
        if (!Blocks.hasGroupingSets(block)) {
            return List.of(Blocks.distinctBy(block));
        }
        Select.GroupBy groupBy = block.syntax().groupBy().orElseThrow();
        return groupBy.sets().stream()
                        .allMatch(set -> set.size() < groupBy.keys().size())
                ? groupBy.sets()
                : List.of();
    }

    /** Two aggregates that meet on their keys say nothing: a report's columns are put side by side in that way. */
    List<List<JoinConditions.Operand>> likelyKeysOf(Relation.Join join) {
        return joins.keysByTable(join).stream()
                .filter(tie -> !(isOfAggregates(tie.left()) && isOfAggregates(tie.right())))
                .flatMap(tie -> Stream.of(tie.left(), tie.right()))
                .toList();
    }

    private boolean isOfAggregates(List<JoinConditions.Operand> keys) {
        return keys.stream()
                .flatMap(key -> key instanceof JoinConditions.Written written
                        ? statement
                                .bindings()
                                .referencesIn(written.expression())
                                .map(Reference::column)
                        : Stream.of(((JoinConditions.Named) key).column()))
                .allMatch(column -> new Lineage(statement.bindings())
                        .chain(column).stream()
                                .anyMatch(link -> usage.ownerOf(link).orElse(null) instanceof Relation.Nested nested
                                        && nested.query() instanceof Relation.Block block
                                        && !Blocks.distinctBy(block).isEmpty()));
    }

    private Stream<Relation.Block> blocks() {
        return statement.relations().stream()
                .filter(Relation.Block.class::isInstance)
                .map(Relation.Block.class::cast);
    }

    /** Whether a block's WHERE gives an expression one value. It is asked for each key of each grouping set. */
    boolean isPinned(Relation.Block block, Expression expression) {
        return pinned.computeIfAbsent(block, this::pinnedIn).test(expression);
    }

    private Predicate<Expression> pinnedIn(Relation.Block block) {
        Bindings bindings = statement().bindings();
        Set<CanonicalExpression> constants = Conditions.ofWhere(block.syntax()).stream()
                .flatMap(condition -> Conditions.pinnedBy(condition).stream())
                .map(bindings::canonical)
                .collect(toSet());
        IdentityHashMap<Expression, Boolean> known = new IdentityHashMap<>();
        return expression -> !constants.isEmpty()
                && known.computeIfAbsent(expression, one -> constants.contains(bindings.canonical(one)));
    }
}
