package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** With both its skew join and map joins switched on, Hive 2 fails on a statement that joins on two keys in turn. */
final class MapJoinBesideSkewJoin implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE2)
                && change.settings().isOn(HiveSetting.SKEW_JOIN)
                && change.allowsMoreMapJoins();
        return isAtRisk
                ? Optional.of("Hive 2 can fail on a map join while " + HiveSetting.SKEW_JOIN.key() + " is on")
                : Optional.empty();
    }
}
