package dev.hivetune.target;

import dev.hivetune.cost.CostModel;
import dev.hivetune.target.hive.cost.HiveCostModel;
import dev.hivetune.target.hive.hazard.HiveHazards;
import java.util.List;
import java.util.Optional;

/** What hivetune knows of the engine that will run a script: what its plans cost, and which of them are wrong. */
public record TargetEngine(CostModel costs, List<Hazard> hazards) {
    public static final TargetEngine HIVE = new TargetEngine(new HiveCostModel(), HiveHazards.ALL);

    /** Why a rewrite must not be made, if so. */
    public Optional<String> hazardTo(PlanChange change) {
        return hazards.stream()
                .flatMap(hazard -> hazard.reasonAgainst(change).stream())
                .findFirst();
    }
}
