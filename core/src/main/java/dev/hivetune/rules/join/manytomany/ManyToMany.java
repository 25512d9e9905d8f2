package dev.hivetune.rules.join.manytomany;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.ColumnRoles;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.plan.shape.SourceUses;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A block in which a join meets repeated keys on both sides.
 *
 * @param key one that repeats, for the message
 * @param sources those on the sides of all such joins of the block, each with what the block reads of it
 */
record ManyToMany(
        ScriptStatement statement, JoinGraph graph, SourceUses uses, Expression key, List<RepeatedSource> sources) {
    static List<ManyToMany> in(ScriptStatement statement) {
        return statement.blocks().stream()
                .filter(block -> Blocks.hasJoin(block) && foldsRows(statement, block))
                .flatMap(block -> of(statement, new JoinGraph(statement.bound(), block)).stream())
                .toList();
    }

    /** Where every pair is wanted as a row of its own, there is nothing to save. */
    private static boolean foldsRows(ScriptStatement statement, Relation.Block block) {
        return Blocks.aggregates(block, statement.functions())
                || statement.properties().duplicateRows().areIgnoredInInputOf(block);
    }

    private static Optional<ManyToMany> of(ScriptStatement statement, JoinGraph graph) {
        List<Expression> keys = new ArrayList<>();
        List<Relation> sides = new ArrayList<>();
        for (Relation.Join join : graph.joins()) {
            List<JoinGraph.Equality> own = graph.keysOf(join);
            if (!own.isEmpty() && keepsPairs(join, graph) && repeatsOnBothSides(own, statement, graph)) {
                keys.add(own.get(0).right());
                Arrays.stream(JoinSide.values())
                        .flatMap(side -> graph.onlySourceOf(own.get(0).of(side)).stream())
                        .forEach(sides::add);
            }
        }
        if (keys.isEmpty() || statement.estimator().usage().evaluations(graph.block()) == 0) {
            return Optional.empty();
        }
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        SourceUses uses = new SourceUses(graph);
        List<RepeatedSource> sources = sides.stream()
                .filter(side -> !(side instanceof Relation.Lateral) && !graph.onlyFilters(side) && seen.add(side))
                .map(side -> new RepeatedSource(statement, graph, uses, side))
                .filter(RepeatedSource::mayShrink)
                .toList();
        return sources.isEmpty()
                ? Optional.empty()
                : Optional.of(new ManyToMany(statement, graph, uses, keys.get(0), sources));
    }

    /** Without statistics, most joins are taken to look a key up. One of a table with itself is not. */
    private static boolean repeatsOnBothSides(
            List<JoinGraph.Equality> keys, ScriptStatement statement, JoinGraph graph) {
        return (statement.isFullyMeasured()
                        || keys.stream()
                                .anyMatch(key -> isOfOneColumn(key, statement.bindings())
                                        && (isCountedDistinct(key, statement)
                                                || !(comparesTwoPartitions(key, statement)
                                                        || comparesTwoKindsOfRow(key, statement)))))
                && Arrays.stream(JoinSide.values())
                        .noneMatch(side -> mayBeUnique(
                                keys.stream().map(key -> key.of(side)).toList(), statement, graph));
    }

    /** A key is counted with DISTINCT only if it can repeat. */
    private static boolean isCountedDistinct(JoinGraph.Equality key, ScriptStatement statement) {
        Set<String> joined = storedIn(key.left(), statement.bindings());
        return statement.blocks().stream()
                .flatMap(block -> block.resultCalls().stream())
                .anyMatch(
                        call -> call.distinct() && !Collections.disjoint(joined, storedIn(call, statement.bindings())));
    }

    /** That is how today's snapshot of a table is compared with yesterday's, and a snapshot has each key once. */
    private static boolean comparesTwoPartitions(JoinGraph.Equality key, ScriptStatement statement) {
        Lineage lineage = new Lineage(statement.bindings());
        Set<Column> pinned = statement.blocks().stream()
                .flatMap(block -> Conditions.ofWhereAndOn(block).stream())
                .flatMap(condition -> Conditions.operands(condition, Operator.EQUAL).stream())
                .flatMap(List::stream)
                .flatMap(operand -> lineage.root(operand).stream())
                .filter(ColumnRoles::choosesPartitions)
                .collect(toSet());
        return bothTablesHaveOneOf(pinned, key, statement);
    }

    /** The steps of a funnel are joined so. A visitor with many events has few of each kind. */
    private static boolean comparesTwoKindsOfRow(JoinGraph.Equality key, ScriptStatement statement) {
        Lineage lineage = new Lineage(statement.bindings());
        Set<Column> filtered = statement.blocks().stream()
                .flatMap(block -> Conditions.ofWhereAndOn(block).stream())
                .filter(condition -> Stream.of(Operator.EQUAL, Operator.IN, Operator.LIKE)
                        .anyMatch(test -> Conditions.is(condition, test)))
                .filter(condition ->
                        statement.bindings().referencesIn(condition).count() == 1)
                .flatMap(condition -> lineage.ingredients(condition).stream())
                .filter(column -> !ColumnRoles.choosesPartitions(column))
                .collect(toSet());
        return bothTablesHaveOneOf(filtered, key, statement);
    }

    private static boolean bothTablesHaveOneOf(Set<Column> columns, JoinGraph.Equality key, ScriptStatement statement) {
        return Stream.of(key.left(), key.right())
                .map(new Lineage(statement.bindings())::ingredients)
                .allMatch(read -> statement.bound().relations().stream()
                        .anyMatch(relation -> relation instanceof Relation.Scan scan
                                && !Collections.disjoint(read, scan.columns().inUse())
                                && !Collections.disjoint(columns, scan.columns().inUse())));
    }

    /** With {@code WHERE b.k IS NULL}, a left join keeps no pair at all, and engines know that. */
    private static boolean keepsPairs(Relation.Join join, JoinGraph graph) {
        return !join.isSemiOrAnti()
                && Conditions.ofWhere(graph.block().syntax()).stream()
                        .flatMap(filter -> Conditions.testedForNull(filter).stream())
                        .noneMatch(tested ->
                                FromClause.paddedSides(join).stream().anyMatch(side -> graph.readsOnly(side, tested)));
    }

    private static boolean isOfOneColumn(JoinGraph.Equality key, Bindings bindings) {
        return !Collections.disjoint(storedIn(key.left(), bindings), storedIn(key.right(), bindings));
    }

    private static Set<String> storedIn(Expression key, Bindings bindings) {
        return new Lineage(bindings)
                .ingredients(key).stream()
                        .flatMap(column -> column.origin() instanceof Origin.Stored stored && !stored.partitionKey()
                                ? Stream.of(stored.table() + "." + column.name())
                                : Stream.empty())
                        .collect(toSet());
    }

    private static boolean mayBeUnique(List<Expression> keys, ScriptStatement statement, JoinGraph graph) {
        Set<Column> columns = keys.stream()
                .flatMap(statement.bindings()::referencesIn)
                .map(Reference::column)
                .collect(toSet());
        return columns.stream()
                .flatMap(column -> graph.ownerOf(column).stream())
                .anyMatch(source -> RepeatedSource.mayBeUniqueIn(columns, source, statement));
    }

    Relation.Block block() {
        return graph.block();
    }

    boolean ignoresDuplicates() {
        return statement.properties().duplicateRows().areIgnoredInInputOf(block());
    }

    /** Those that a grouped subquery can replace. */
    List<RepeatedSource> groupable() {
        return sources.stream().filter(source -> source.obstacle().isEmpty()).toList();
    }
}
