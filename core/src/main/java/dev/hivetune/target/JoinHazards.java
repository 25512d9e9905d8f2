package dev.hivetune.target;

import dev.hivetune.target.hive.hazard.DistinctOverUnreadTotal;
import dev.hivetune.target.hive.hazard.GrandTotalOverNewShuffle;
import dev.hivetune.target.hive.hazard.GroupingBetweenJoins;
import dev.hivetune.target.hive.hazard.JoinOverFinerGroups;
import dev.hivetune.target.hive.hazard.RenumberedUnion;
import dev.hivetune.target.spark.hazard.FallibleValueBeforeJoin;
import dev.hivetune.target.spark.hazard.OverflowBeforeJoin;
import java.util.List;

/** The hazards that the rewrites of joins meet. */
public final class JoinHazards {
    public static final List<Hazard> HIVE = List.of(
            new JoinOverFinerGroups(),
            new GroupingBetweenJoins(),
            new DistinctOverUnreadTotal(),
            new RenumberedUnion(),
            new GrandTotalOverNewShuffle());
    public static final List<Hazard> SPARK = List.of(new OverflowBeforeJoin(), new FallibleValueBeforeJoin());

    private JoinHazards() {}
}
