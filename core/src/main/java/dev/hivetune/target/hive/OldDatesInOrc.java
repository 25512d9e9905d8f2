package dev.hivetune.target.hive;

import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** ORC moves some timestamps before 1970 by a second, and dates before 1583 between two calendars. */
final class OldDatesInOrc implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.copiedColumns().stream().anyMatch(type -> type.holds(Family.TIMESTAMP) || type.holds(Family.DATE))
                ? Optional.of("a copy in ORC can change old dates and timestamps")
                : Optional.empty();
    }
}
