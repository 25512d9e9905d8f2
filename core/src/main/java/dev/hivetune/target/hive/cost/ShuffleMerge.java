package dev.hivetune.target.hive.cost;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cost.StatementReading;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Hive merges {@code GROUP BY k} over {@code GROUP BY k, x} into one shuffle on {@code k}. It cannot where the outer has a
 * key that only the inner's reducers can compute, or where a join, a union or a window stands between.
 */
record ShuffleMerge(StatementReading reading) {
    /** The grouping whose shuffle a block's own grouping takes over. */
    Optional<Relation.Block> earlierOf(Relation.Block block) {
        List<Expression> keys = reading.groupingKeys(block);
        if (keys.isEmpty()
                || Blocks.hasGroupingSets(block)
                || !reading.distinctArguments(block).isEmpty()) {
            return Optional.empty();
        }
        Relation.Block reader = block;
        while (reader.subqueries().isEmpty()
                && reader.from().orElse(null) instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block inner
                && !Blocks.hasWindow(inner)
                && inner.arrangement().isEmpty()) {
            if (reading.aggregates(inner) || inner.syntax().projection().distinct()) {
                return reading.distinctArguments(inner).isEmpty() && handsOn(inner, keys)
                        ? Optional.of(inner)
                        : Optional.empty();
            }
            reader = inner;
        }
        return Optional.empty();
    }

    private boolean handsOn(Relation.Block inner, List<Expression> outerKeys) {
        Bindings bindings = reading.statement().bindings();
        Set<CanonicalExpression> innerKeys =
                Blocks.distinctBy(inner).stream().map(bindings::canonical).collect(toSet());
        return outerKeys.stream()
                .allMatch(key -> Conditions.isConstant(key)
                        || bindings.column(key).stream()
                                .flatMap(column -> new Lineage(bindings).chain(column).stream())
                                .anyMatch(link -> link.origin() instanceof Origin.Computed computed
                                        && innerKeys.contains(bindings.canonical(computed.expression()))));
    }
}
