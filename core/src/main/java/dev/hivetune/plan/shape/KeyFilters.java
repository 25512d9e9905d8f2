package dev.hivetune.plan.shape;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import java.util.Collections;
import java.util.Set;
import java.util.stream.Stream;

/** The conditions on an aggregation's keys, which an optimizer may move below its aggregates. */
public record KeyFilters(Aggregation aggregation) {
    public Stream<Expression> inHaving() {
        return Conditions.of(aggregation.select().having()).stream().filter(this::showsKey);
    }

    /** Those of the blocks that read its result. */
    public Stream<Expression> ofReaders() {
        Set<Column> keyed = aggregation.block().columns().known().stream()
                .filter(column ->
                        column.origin() instanceof Origin.Computed computed && showsKey(computed.expression()))
                .collect(toSet());
        Lineage lineage = new Lineage(aggregation.bindings());
        return aggregation.statement().blocks().stream()
                .flatMap(block -> Conditions.ofAllClauses(block).stream())
                .filter(condition -> !Collections.disjoint(lineage.ingredients(condition), keyed));
    }

    private boolean showsKey(Expression expression) {
        return aggregation.uses().stream()
                .anyMatch(use -> expression.span().contains(use.syntax().span())
                        && !aggregation.statement().functions().isGroupAggregate(use.syntax()));
    }
}
