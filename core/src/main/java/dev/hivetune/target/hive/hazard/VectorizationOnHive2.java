package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Vectorized mode is not Hive 2's default, and is wrong there in too many ways to tell apart: in distinct counts under grouping
 * sets, in sums of an IF, in map joins on timestamps. Any change of plan can move a stage into that mode, or out of it.
 */
final class VectorizationOnHive2 implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayVectorizeOn(Target.HIVE2) && change.settings().isSet(HiveSetting.VECTORIZATION)
                ? Optional.of("in vectorized mode, Hive 2 gives wrong answers in some plans; switch "
                        + HiveSetting.VECTORIZATION + " off, or name a later Hive with --target")
                : Optional.empty();
    }
}
