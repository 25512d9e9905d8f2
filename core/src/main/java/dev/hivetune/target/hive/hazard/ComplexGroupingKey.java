package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** A GROUP BY may take a NULL array, map or struct for an empty one, where a distinct aggregate skips it. */
final class ComplexGroupingKey implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.groupedTypes().anyMatch(type -> type.is(RoughType.Family.COMPLEX))
                ? Optional.of("Hive's plans differ on a NULL array, map or struct that they group by")
                : Optional.empty();
    }
}
