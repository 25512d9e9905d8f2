package dev.hivetune.rules.scan;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where Hive gives a statement other rows from a copy of a table than from the table. The verifier cannot see these. */
record CopyHazards(ScriptStatement statement, List<ScanSite> sites, Set<String> droppedKeys) {
    /** {@code droppedKeys} are those of the filters that only the copy's own query will have. */
    static Optional<String> to(List<ScanSite> sites, Set<String> droppedKeys) {
        Map<Integer, List<ScanSite>> byStatement = sites.stream()
                .collect(Collectors.groupingBy(site -> site.statement().index(), TreeMap::new, Collectors.toList()));
        return byStatement.values().stream()
                .flatMap(own -> new CopyHazards(own.get(0).statement(), own, droppedKeys).first().stream())
                .findFirst();
    }

    private Optional<String> first() {
        if (statement.hasGroupingSets() && filtersAGroupingKey()) {
            return Optional.of(
                    "WHERE tests a key of the grouping sets, and Hive's total rows for such a key can depend on where the filter stands");
        }
        if (statement.cluster().spreadsAtRandom() && statement.hasBlock(this::isGlobalAggregate)) {
            return Optional.of(
                    "with hive.groupby.skewindata=true, Hive 3 returns no row for an aggregate over no partitions, but one row over an empty temporary table");
        }
        Set<Column> tested = lineage().ingredients(tested().toList());
        return sites.stream().flatMap(CopyHazards::keysThatMayBeDefault).anyMatch(tested::contains)
                ? Optional.of(
                        "a condition tests a partition column, and __HIVE_DEFAULT_PARTITION__ would no longer count as NULL in a temporary table")
                : Optional.empty();
    }

    private boolean isGlobalAggregate(Relation.Block block) {
        return block.syntax().groupBy().isEmpty() && Blocks.aggregates(block, statement.functions());
    }

    private boolean filtersAGroupingKey() {
        Set<Column> grouped = lineage()
                .ingredients(statement.blocks().stream()
                        .flatMap(block -> block.syntax().groupingKeys().stream())
                        .flatMap(this::columnsIn)
                        .toList());
        return sites.stream()
                .flatMap(site -> site.conditions().stream())
                .flatMap(this::columnsIn)
                .anyMatch(grouped::contains);
    }

    /**
     * The default partition is NULL to every test that Hive's pruner sees, but a string in a copy. The pruner sees
     * filters, also those of outer queries, and the IS NOT NULL that Hive adds to what a join compares.
     */
    private Stream<Column> tested() {
        Set<Span> dropped =
                sites.stream().flatMap(site -> site.partsOf(droppedKeys)).collect(toSet());
        List<Relation> relations = statement.bound().relations();
        Stream<Column> written = Blocks.in(relations)
                .flatMap(block -> Conditions.ofAllClauses(block).stream())
                .filter(condition -> !dropped.contains(condition.span()))
                .flatMap(this::columnsIn);
        Stream<Column> using =
                relations.stream().flatMap(relation -> FromClause.equated(relation, statement.bindings()).stream());
        return Stream.concat(written, using);
    }

    /** With those that its subqueries yield. */
    private Stream<Column> columnsIn(Expression expression) {
        Bindings bindings = statement.bindings();
        return Stream.concat(
                bindings.referencesIn(expression).map(Reference::column),
                bindings.subqueriesIn(expression).flatMap(query -> query.columns().known().stream()));
    }

    private static Stream<Column> keysThatMayBeDefault(ScanSite site) {
        Set<Column> bounded = site.conditions().stream()
                .flatMap(condition -> boundedBy(condition).stream())
                .flatMap(key -> site.statement().bindings().column(key).stream())
                .collect(toSet());
        return site.scan().columns().known().stream()
                .filter(column -> column.isPartitionKey() && !bounded.contains(column));
    }

    /** The default partition's name starts with an underscore, which sorts after the digits of any date. */
    private static Optional<Expression> boundedBy(Expression condition) {
        if (!(condition.withoutParentheses() instanceof Expression.Operation bound)) {
            return Optional.empty();
        }
        List<Expression> operands = bound.operands();
        boolean excludesDefault =
                switch (bound.operator()) {
                    case EQUAL, IN ->
                        operands.stream()
                                .skip(1)
                                .allMatch(value -> value instanceof Expression.Literal literal
                                        && !literal.value().startsWith("_"));
                    case BETWEEN, LESS, LESS_OR_EQUAL, LIKE ->
                        operands.get(operands.size() - 1) instanceof Expression.Literal last
                                && last.value().matches("(?s)\\d.*");
                    default -> false;
                };
        return excludesDefault ? Optional.of(operands.get(0)) : Optional.empty();
    }

    private Lineage lineage() {
        return new Lineage(statement.bindings());
    }
}
