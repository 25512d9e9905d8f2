package dev.hivetune.target.hive;

import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Hive has several ways to compare floating-point values, and they differ on whether -0.0 is 0.0 and on where NaN
 * stands. Which one runs depends on the plan: sorting or hashing, row by row or vectorized.
 */
final class FloatingPointComparison implements Hazard {
    private static final Set<String> COMPARING = Set.of("min", "max", "collect_set");

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.blocks().stream().anyMatch(block -> comparesFloats(block, change))
                ? Optional.of("it compares floating-point values, and Hive's plans differ on -0.0 and NaN")
                : Optional.empty();
    }

    private static boolean comparesFloats(Relation.Block block, PlanChange change) {
        RoughTypes types = change.before().types();
        Stream<Expression> aggregated = change.aggregatesOf(block).stream()
                .filter(call -> call.distinct() || COMPARING.contains(call.name()))
                .flatMap(call -> call.arguments().stream());
        return Stream.of(Blocks.distinctBy(block).stream(), block.syntax().groupingKeys().stream(), aggregated)
                        .flatMap(Function.identity())
                        .anyMatch(value -> types.of(value).holds(Family.FLOATING))
                || FromClause.joins(block).stream().anyMatch(join -> joinsOnFloats(join, change))
                || (readsCopiedFloats(change) && filtersOnFloats(block, types));
    }

    private static boolean joinsOnFloats(Relation.Join join, PlanChange change) {
        RoughTypes types = change.before().types();
        return FromClause.equated(join, change.before().statement().bindings()).stream()
                        .anyMatch(key -> types.of(key).holds(Family.FLOATING))
                || Conditions.ofOn(join).stream()
                        .map(Expression::children)
                        .anyMatch(sides -> sides.size() == 2
                                && sides.stream().noneMatch(Conditions::isConstant)
                                && types.areComparedAsFloating(sides.get(0), sides.get(1)));
    }

    private static boolean readsCopiedFloats(PlanChange change) {
        return change.copiedColumns().stream().anyMatch(type -> type.holds(Family.FLOATING));
    }

    /** ORC skips rows by their least and greatest value, which a NaN upsets. */
    private static boolean filtersOnFloats(Relation.Block block, RoughTypes types) {
        return Expression.withDescendants(Conditions.ofWhereAndOn(block)).stream()
                .anyMatch(part -> types.of(part).holds(Family.FLOATING));
    }
}
