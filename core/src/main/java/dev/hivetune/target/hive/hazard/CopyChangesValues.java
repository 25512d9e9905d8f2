package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/**
 * ORC moves some timestamps before 1970 by a second, and dates before 1583 between two calendars. It takes -0.0 for a
 * repeat of 0.0. A vectorized copy from Parquet loses the NULLs of arrays and maps.
 */
final class CopyChangesValues implements Hazard {
    private static final List<Family> CHANGED =
            List.of(Family.TIMESTAMP, Family.DATE, Family.FLOATING, Family.COMPLEX, Family.UNKNOWN);

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.copiedColumns().stream().map(RoughType::family).anyMatch(CHANGED::contains)
                ? Optional.of(
                        "a copy in ORC can change old dates and timestamps, -0.0, and NULLs in arrays, maps and structs")
                : Optional.empty();
    }
}
