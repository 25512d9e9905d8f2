package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hive has several ways to compare floating-point values, and they differ on whether -0.0 is 0.0 and on where NaN
 * stands. Which one runs depends on the plan: sorting or hashing, row by row or vectorized.
 */
final class FloatingPointComparison implements Hazard {
    private static final Set<String> COMPARING = Set.of("min", "max", "collect_set");

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        RoughTypes types = change.before().types();
        Stream<RoughType> extremes = change.blocks().stream()
                .flatMap(block -> change.aggregatesOf(block).stream())
                .filter(call -> COMPARING.contains(call.name()))
                .map(types::of);
        boolean comparesFloats =
                Stream.concat(change.groupedTypes(), extremes).anyMatch(type -> type.holds(Family.FLOATING))
                        || change.joinKeys().anyMatch(FloatingPointComparison::areComparedAsFloats)
                        || change.before().mayCompareNaN();
        return comparesFloats
                ? Optional.of("it compares floating-point values, and Hive's plans differ on -0.0 and NaN")
                : Optional.empty();
    }

    /** Hive compares a string with a number as a double. */
    private static boolean areComparedAsFloats(List<RoughType> sides) {
        return sides.stream().anyMatch(type -> type.holds(Family.FLOATING))
                || (sides.stream().anyMatch(type -> type.is(Family.TEXT))
                        && sides.stream().anyMatch(type -> type.is(Family.INTEGER) || type.is(Family.DECIMAL)));
    }
}
