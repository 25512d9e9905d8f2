package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * In vectorized mode, which is not its default, Hive 2 gives 0 for a distinct count under grouping sets.
 */
final class VectorizedDistinctUnderSets implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayVectorizeOn(Target.HIVE2)
                && change.settings().isSet(HiveSetting.VECTORIZATION)
                && change.cubes().anyMatch(cube -> !cube.distinctMeasures().isEmpty());
        return isAtRisk
                ? Optional.of(
                        "in vectorized mode, Hive 2 gives 0 for a distinct count under grouping sets, so a rewrite would change the numbers")
                : Optional.empty();
    }
}
