package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * When Hive 2 groups by a timestamp in vectorized mode, all keys that follow a NULL share one object, and collapse to
 * one value. Grouping sets always have such a NULL. A distinct aggregate is safe until a rewrite groups by its argument.
 */
final class VectorizedTimestampKey implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayVectorizeOn(Target.HIVE2) && change.groupedTypes().anyMatch(type -> type.is(Family.TIMESTAMP))
                ? Optional.of("Hive 2 mixes timestamps up when it groups by them in vectorized mode")
                : Optional.empty();
    }
}
