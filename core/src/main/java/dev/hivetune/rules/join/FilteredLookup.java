package dev.hivetune.rules.join;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.ColumnRoles;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem.Join.Kind;
import dev.hivetune.syntax.tree.Operator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * An inner join that looks a key up in a filtered table, and so drops rows, after a join of big tables that it does not depend on.
 *
 * @param key the condition that it looks up by
 * @param passed the joins that it can come before, the first of which is with a big table
 */
record FilteredLookup(Relation.Join join, Expression key, List<Relation.Join> passed) {
    private static final Set<Operator> NARROWING = Set.of(
            Operator.EQUAL,
            Operator.IN,
            Operator.BETWEEN,
            Operator.LESS,
            Operator.LESS_OR_EQUAL,
            Operator.GREATER,
            Operator.GREATER_OR_EQUAL);

    /** Of a FROM clause that joins one table or subquery after another. */
    static List<FilteredLookup> in(JoinGraph graph) {
        boolean isChain = graph.parts().stream()
                .allMatch(part -> part instanceof Relation.Join join
                        ? !(join.right() instanceof Relation.Join)
                                && join.syntax().using().isEmpty()
                        : FromClause.alias(part).isPresent());
        LookupSearch search = new LookupSearch(graph, graph.joins());
        return isChain
                ? IntStream.range(1, graph.joins().size())
                        .boxed()
                        .flatMap(position -> search.at(position).stream())
                        .toList()
                : List.of();
    }

    private record LookupSearch(JoinGraph graph, List<Relation.Join> joins) {
        Optional<FilteredLookup> at(int position) {
            Relation.Join join = joins.get(position);
            return lookupKeyOf(join)
                    .filter(key -> FromClause.isInner(join) && isFiltered(join))
                    .flatMap(key -> passedBy(position, key).map(passed -> new FilteredLookup(join, key, passed)));
        }

        private Optional<List<Relation.Join>> passedBy(int position, Expression key) {
            Relation.Join join = joins.get(position);
            Relation owner = graph.asKey(key, join)
                    .flatMap(sides -> graph.onlySourceOf(sides.left()))
                    .orElse(join.left());
            if (owner instanceof Relation.Join || graph.isPadded(owner)) {
                return Optional.empty();
            }
            List<Relation.Join> passed = joins.subList(0, position).stream()
                    .dropWhile(earlier -> !canFollow(earlier.left(), join, key) || !joinsBigTable(earlier))
                    .toList();
            return Optional.of(passed)
                    .filter(all -> !all.isEmpty() && all.stream().allMatch(this::mayBePassed));
        }

        /** Whether the conditions that go with a join read nothing but its own table and some rows. */
        private boolean canFollow(Relation rows, Relation.Join join, Expression key) {
            return Stream.concat(Stream.of(key), Conditions.ofOn(join).stream())
                    .flatMap(graph.statement().bindings()::referencesIn)
                    .allMatch(reference -> graph.ownerOf(reference.column())
                            .filter(source -> source == join.right()
                                    || FromClause.parts(rows).stream().anyMatch(part -> part == source))
                            .isPresent());
        }

        /** An inner join with anything else may be with a short list that drops more rows than the lookup does. */
        private boolean mayBePassed(Relation.Join join) {
            return join.syntax().kind() == Kind.LEFT
                    || (FromClause.isInner(join) && (lookupKeyOf(join).isPresent() || joinsBigTable(join)));
        }

        /** A table of events is not looked up by a key. It is partitioned, or looks keys up itself, or has a key of several columns. */
        private boolean joinsBigTable(Relation.Join join) {
            return lookupKeyOf(join).isEmpty()
                    && !graph.keysOf(join).isEmpty()
                    && scanIn(join.right())
                            .filter(scan -> !scan.table().partitionColumns().isEmpty()
                                    || looksKeysUp(join.right())
                                    || (join.syntax().kind() == Kind.LEFT
                                            && graph.keysOf(join).size() > 1))
                            .isPresent();
        }

        private boolean looksKeysUp(Relation source) {
            return joins.stream()
                    .flatMap(join -> lookupKeyOf(join).flatMap(key -> graph.asKey(key, join)).stream())
                    .anyMatch(sides -> graph.readsOnly(source, sides.left()));
        }

        private Optional<Expression> lookupKeyOf(Relation.Join join) {
            Lineage lineage = new Lineage(graph.statement().bindings());
            return scanIn(join.right())
                    .flatMap(scan -> graph.conditionsOf(join).stream()
                            .filter(condition -> graph.asKey(condition, join)
                                    .flatMap(sides -> lineage.root(sides.right()))
                                    .filter(column -> ColumnRoles.isKeyOf(scan, column))
                                    .isPresent())
                            .findFirst());
        }

        private boolean isFiltered(Relation.Join join) {
            return Stream.concat(
                            Stream.concat(
                                            Conditions.ofWhere(graph.block().syntax()).stream(),
                                            Conditions.ofOn(join).stream())
                                    .filter(condition -> graph.readsOnly(join.right(), condition)),
                            Conditions.ofEveryWhere(join.right()))
                    .anyMatch(this::narrows);
        }

        /** A filter on a partition key picks one snapshot, which still has every key. */
        private boolean narrows(Expression condition) {
            return condition.withoutParentheses() instanceof Expression.Operation operation
                    && NARROWING.contains(operation.operator())
                    && new Lineage(graph.statement().bindings())
                            .ingredients(condition).stream().noneMatch(ColumnRoles::choosesPartitions);
        }

        /** The table, or the only one of a subquery. */
        private static Optional<Relation.Scan> scanIn(Relation source) {
            Relation read = source instanceof Relation.Nested nested && nested.query() instanceof Relation.Block block
                    ? block.from().orElse(source)
                    : source;
            return read instanceof Relation.Scan scan ? Optional.of(scan) : Optional.empty();
        }
    }
}
