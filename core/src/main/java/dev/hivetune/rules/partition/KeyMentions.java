package dev.hivetune.rules.partition;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Where one statement uses partition keys, directly or through columns that are made from them. */
final class KeyMentions {
    private final BoundStatement statement;
    private final Map<Column, Set<Column>> keysOfColumns = new HashMap<>();
    private final Map<Column, List<Expression>> conditions = new HashMap<>();
    private final Set<Column> reported = new HashSet<>();
    private boolean hasPlaceholder;

    KeyMentions(BoundStatement statement) {
        this.statement = statement;
        for (Relation.Block block : statement.blocks()) {
            Conditions.ofWhereAndOn(block).forEach(this::index);
            Conditions.of(block.syntax().having()).forEach(this::index);
            block.expressions().forEach(expression -> keysBehind(expression).forEach(reported::addAll));
        }
        Lineage lineage = new Lineage(statement.bindings());
        statement
                .results()
                .forEach(result -> result.columns().known().forEach(column -> reported.addAll(lineage.chain(column))));
    }

    /** Whether a placeholder stands for a whole condition, which may be about any key. */
    boolean mayBeInPlaceholder() {
        return hasPlaceholder;
    }

    /** Whether a condition depends on when the job runs, or on what it is given, or filters some table's partitions. */
    boolean hasRunParameter() {
        return !conditions.isEmpty()
                || statement.blocks().stream()
                        .flatMap(block -> Conditions.ofAllClauses(block).stream())
                        .flatMap(Expression::descendants)
                        .anyMatch(part -> part instanceof Expression.Placeholder
                                || (part instanceof Expression.Literal literal && Placeholders.occurIn(literal.value()))
                                || (part instanceof Expression.Call call
                                        && call.arguments().isEmpty()));
    }

    /**
     * The conditions that mention one of the keys, in the order written. They come from every block: Hive pushes a filter
     * down through subqueries, and across a join's equal keys.
     */
    List<Expression> conditionsOn(Set<Column> keys) {
        return keys.stream()
                .flatMap(key -> conditions.getOrDefault(key, List.of()).stream())
                .sorted(Comparator.comparingInt(condition -> condition.span().start()))
                .toList();
    }

    boolean occurIn(Expression expression, Set<Column> keys) {
        return keysBehind(expression).anyMatch(found -> keys.stream().anyMatch(found::contains));
    }

    /** Whether any block's own expressions mention one of the keys, or the statement yields one. */
    boolean occurAnywhere(Set<Column> keys) {
        return keys.stream().anyMatch(reported::contains);
    }

    private void index(Expression condition) {
        hasPlaceholder |= Conditions.isPlaceholder(condition);
        union(keysBehind(condition))
                .forEach(key -> conditions
                        .computeIfAbsent(key, first -> new ArrayList<>())
                        .add(condition));
    }

    /** A set for each column that the expression names. */
    private Stream<Set<Column>> keysBehind(Expression expression) {
        return statement.bindings().referencesIn(expression).map(reference -> keysOf(reference.column()));
    }

    private Set<Column> keysOf(Column column) {
        Set<Column> keys = keysOfColumns.get(column);
        if (keys == null) {
            if (column.origin() instanceof Origin.Passed passed) {
                keys = union(passed.from().stream().map(this::keysOf));
            } else if (column.origin() instanceof Origin.Computed computed) {
                keys = union(keysBehind(computed.expression()));
            } else {
                keys = column.isPartitionKey() ? Set.of(column) : Set.of();
            }
            keysOfColumns.put(column, keys);
        }
        return keys;
    }

    /** A column that is only handed on shares the set of its source. */
    private static Set<Column> union(Stream<Set<Column>> sets) {
        List<Set<Column>> filled = sets.filter(set -> !set.isEmpty()).toList();
        return filled.size() == 1
                ? filled.get(0)
                : filled.stream().flatMap(Set::stream).collect(toSet());
    }
}
