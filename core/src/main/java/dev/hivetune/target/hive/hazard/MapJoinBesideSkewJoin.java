package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * With both its skew join and map joins switched on, Hive 2 can fail on a statement that joins on two keys in turn, or end it
 * with no rows.
 */
final class MapJoinBesideSkewJoin implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE2)
                && change.settings().isOn(HiveSetting.SKEW_JOIN)
                && (change.allowsMoreMapJoins() || changesSeveralMapJoins(change));
        return isAtRisk
                ? Optional.of(
                        "Hive 2 can fail or lose rows in map joins while " + HiveSetting.SKEW_JOIN.key() + " is on")
                : Optional.empty();
    }

    private static boolean changesSeveralMapJoins(PlanChange change) {
        return new Cluster(change.settings()).convertsJoins()
                && (change.joins() > 1 || change.adds(Relation.Join.class::isInstance));
    }
}
