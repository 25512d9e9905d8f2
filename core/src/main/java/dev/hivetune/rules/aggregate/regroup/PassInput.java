package dev.hivetune.rules.aggregate.regroup;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.rewrite.build.NewColumn;
import dev.hivetune.rewrite.build.NewExpression;
import dev.hivetune.rewrite.build.NewQuery;
import dev.hivetune.rewrite.build.NewSource;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a pass groups: the user's FROM and WHERE clauses, moved whole. Where the pass needs more than their plain
 * columns, a subquery computes each term once and names it.
 */
final class PassInput {
    private final Aggregation aggregation;
    private final AggregateColumns columns;
    private final List<GroupedValue> grouped;
    private final boolean copiesGroupedTerms;
    private final boolean projects;
    private final Map<NewColumn, NewExpression> projected = new LinkedHashMap<>();

    PassInput(Aggregation aggregation, GroupingPass pass, AggregateColumns columns, boolean hasSets) {
        this.aggregation = aggregation;
        this.columns = columns;
        this.grouped = Stream.concat(aggregation.keys().stream().map(GroupedValue::of), pass.values().stream())
                .toList();
        // Hive 2 and 3 refuse an aggregate of a grouping-sets key (error 10210), but take one of its copy.
        this.copiesGroupedTerms = hasSets;
        this.projects = !grouped.stream().allMatch(GroupedValue::isColumn)
                || (hasSets && aggregated(pass).anyMatch(this::needsOwnColumn));
        grouped.forEach(this::grouped);
    }

    /** How the pass refers to a value that it groups by. */
    NewExpression grouped(GroupedValue value) {
        return column(value.expression(), columns.of(value));
    }

    NewExpression key(AggregationTerm key) {
        return grouped(GroupedValue.of(key));
    }

    /** How the pass refers to the argument of a plain aggregate. */
    NewExpression argument(AggregationTerm term) {
        GroupedValue value = GroupedValue.of(term);
        if (term.isLiteral()) {
            return value.expression();
        }
        return column(
                value.expression(),
                copiesGroupedTerms && grouped.contains(value) ? columns.copyOf(term) : columns.of(term));
    }

    NewExpression column(NewExpression expression, NewColumn column) {
        if (!projects) {
            return expression;
        }
        projected.putIfAbsent(column, expression);
        return column;
    }

    /** Asked for last, when every column is known. */
    NewSource source() {
        NewSource own = new NewSource.InputOf(aggregation.block());
        return projects ? new NewSource.Subquery(NewQuery.Block.of(projected, own), "source_rows") : own;
    }

    private static Stream<Expression> aggregated(GroupingPass pass) {
        return pass.measures().stream()
                .flatMap(measure -> measure.isDistinct()
                        ? pass.shared().flagOf(measure).stream().flatMap(flag -> flag.read().stream())
                        : measure.arguments().stream().map(AggregationTerm::syntax));
    }

    /** By name, since without DDL {@code x} and {@code t.x} may be one column. */
    private boolean needsOwnColumn(Expression argument) {
        Set<String> groupedNames = grouped.stream()
                .flatMap(value -> value.terms().stream())
                .flatMap(term -> term.stem().stream())
                .map(Name::key)
                .collect(toSet());
        return aggregation.whyNondeterministic(aggregation.term(argument)).isPresent()
                || argument.descendants()
                        .flatMap(part -> ResultColumns.ownName(part).stream())
                        .map(Name::key)
                        .anyMatch(groupedNames::contains);
    }
}
