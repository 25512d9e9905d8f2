package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.GroupedSides;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 3 merges a shuffled join of two groupings into their reducer. There it can fail on the result of {@code min} or
 * {@code max}, which is not the kind of object that the join expects.
 */
final class MergeJoinOfExtremes implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayRunOn(Target.HIVE3) && sidesAtRisk(change.after()) > sidesAtRisk(change.replaced())
                ? Optional.of("Hive 3 can fail on a min or a max in a shuffled join of two groupings")
                : Optional.empty();
    }

    private static long sidesAtRisk(PlanProperties plan) {
        return GroupedSides.in(
                        plan,
                        (join, side) -> GroupedSides.isGrouped(side.other().of(join)))
                .filter(block -> Blocks.calls(
                        block, call -> call.name().equals("min") || call.name().equals("max")))
                .count();
    }
}
