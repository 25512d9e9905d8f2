package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** A shuffled join can send equal binary keys to different reducers, and then loses matches that a map join finds. */
final class BinaryJoinKey implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.joinKeys().anyMatch(keys -> keys.stream().anyMatch(key -> key.is(RoughType.Family.BINARY)))
                ? Optional.of("it joins on binary values, and Hive's plans differ on which of those match")
                : Optional.empty();
    }
}
