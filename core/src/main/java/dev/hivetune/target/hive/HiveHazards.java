package dev.hivetune.target.hive;

import dev.hivetune.target.Hazard;
import java.util.List;

/** Every hazard of Hive. Each is asked of every rewrite, whichever rule made it. */
public final class HiveHazards {
    public static final List<Hazard> ALL = List.of(
            new AntiJoinLosesNullKeys(),
            new FloatingPointComparison(),
            new VectorizedTimestampKey(),
            new UnusedGlobalAggregate(),
            new CostBasedPlannerOff(),
            new OldDatesInOrc());

    private HiveHazards() {}
}
