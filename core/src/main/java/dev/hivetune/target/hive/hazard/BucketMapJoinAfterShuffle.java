package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 3 can take the result of a shuffled join to be bucketed by the key of a map join after it. Each task then gets only a
 * part of the small table, and loses matches.
 */
final class BucketMapJoinAfterShuffle implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE3)
                && change.settings().mayBeOn(HiveSetting.BUCKET_MAP_JOIN)
                && change.allowsMoreMapJoins()
                && change.joins() > 1;
        return isAtRisk
                ? Optional.of("Hive 3 can lose matches in a map join that follows a shuffled join, unless "
                        + HiveSetting.BUCKET_MAP_JOIN + "=false")
                : Optional.empty();
    }
}
