package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/**
 * When Hive 2 groups by a timestamp in vectorized mode, all keys that follow a NULL share one object, and collapse to
 * one value. Grouping sets always have such a NULL. A distinct aggregate is safe until a rewrite groups by its argument.
 */
final class VectorizedTimestampKey implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.mayVectorizeOn(Target.HIVE2)) {
            return Optional.empty();
        }
        List<RoughType> keys = change.groupedTypes().toList();
        if (keys.stream().anyMatch(type -> type.is(Family.TIMESTAMP))) {
            return Optional.of("Hive 2 mixes timestamps up when it groups by them in vectorized mode");
        }
        return change.settings().isSet(HiveSetting.VECTORIZATION)
                        && keys.stream().anyMatch(type -> type.is(Family.UNKNOWN))
                ? Optional.of("Hive 2 mixes timestamps up when it groups by them in vectorized mode, and only"
                        + " --schema or --target could rule that out")
                : Optional.empty();
    }
}
