package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.GroupedSides;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 3 takes the rows of {@code GROUP BY k, x} to be partitioned by k alone when they are the big side of a map join on
 * k. Each reducer then gets only a part of the small side, and loses matches.
 */
final class JoinOverFinerGroups implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.mayRunOn(Target.HIVE3) || !mayPartitionJoins(change.replaced())) {
            return Optional.empty();
        }
        boolean isSwitchedOff = !mayPartitionJoins(change.after());
        if (isSwitchedOff && hasJoinOverGroups(change.before())) {
            return Optional.of(
                    "Hive 3 may lose matches of its join over grouped rows as it is, and a rewrite would change that; SET "
                            + HiveSetting.BUCKET_MAP_JOIN + "=false there, or give another --target");
        }
        // A smaller other side is enough to make a map join.
        boolean isAtRisk = !isSwitchedOff && change.addedGroupedSides() > 0 && mayStreamGroups(change.after());
        return isAtRisk
                ? Optional.of("Hive 3 would lose matches of a join over grouped rows, unless "
                        + HiveSetting.BUCKET_MAP_JOIN + "=false")
                : Optional.empty();
    }

    static boolean mayPartitionJoins(PlanProperties plan) {
        Settings settings = plan.statement().settings();
        return settings.mayBeOn(HiveSetting.BUCKET_MAP_JOIN) && new Cluster(settings).convertsJoins();
    }

    /** The argument of a distinct aggregate is a further key. */
    private static boolean hasJoinOverGroups(PlanProperties plan) {
        return Blocks.in(plan.statement().relations())
                .anyMatch(block ->
                        Blocks.distinctBy(block).size() + (Blocks.calls(block, Expression.Call::distinct) ? 1 : 0) > 1
                                && plan.readers().feedsJoin(block));
    }

    /** Either side may be the big one, since a filter further up can turn an outer join into an inner one. */
    private static boolean mayStreamGroups(PlanProperties plan) {
        return GroupedSides.in(plan).anyMatch(block -> Blocks.distinctBy(block).size() > 1);
    }
}
