package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/** With both its skew join and map joins switched on, Hive 2 fails on a statement that joins on two keys in turn. */
final class MapJoinBesideSkewJoin implements Hazard {
    private static final List<HiveSetting> ALLOWING_MAP_JOINS = List.of(
            HiveSetting.AUTO_CONVERT_JOIN,
            HiveSetting.UNCONDITIONAL_MAP_JOIN,
            HiveSetting.UNCONDITIONAL_MAP_JOIN_SIZE,
            HiveSetting.SMALL_TABLE_FILE_SIZE);

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE2)
                && change.settings().isOn(HiveSetting.SKEW_JOIN)
                && ALLOWING_MAP_JOINS.stream().map(HiveSetting::key).anyMatch(change.changedSettings()::contains);
        return isAtRisk
                ? Optional.of("Hive 2 can fail on a map join while " + HiveSetting.SKEW_JOIN.key() + " is on")
                : Optional.empty();
    }
}
