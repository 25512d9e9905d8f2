package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 4 drops the rows with a NULL key from an anti join that runs as a vectorized map join, and keeps them in any
 * other. Nearly every change can tip that: a setting, an input's size or format, or an operator that does not vectorize.
 */
public final class AntiJoinLosesNullKeys implements Hazard {
    public static boolean mayHappenUnder(Settings settings) {
        return settings.mayBeOn(HiveSetting.ANTI_JOIN);
    }

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return mayHappenUnder(change.settings()) && change.before().hasAntiJoinOnNullableKey()
                ? Optional.of("Hive 4 runs NOT EXISTS and an outer join with IS NULL as anti joins, which lose the rows"
                        + " with a NULL key in some plans; SET " + HiveSetting.ANTI_JOIN
                        + "=false there, or give another --target")
                : Optional.empty();
    }
}
