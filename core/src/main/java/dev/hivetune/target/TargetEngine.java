package dev.hivetune.target;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.CostModel;
import dev.hivetune.target.hive.cost.HiveCostModel;
import dev.hivetune.target.hive.hazard.HiveHazards;
import dev.hivetune.target.spark.cost.SparkCostModel;
import dev.hivetune.target.spark.hazard.SparkHazards;
import java.util.List;
import java.util.Optional;

/** What hivetune knows of the engine that will run a script: what its plans cost, and which of them are wrong. */
public record TargetEngine(CostModel costs, List<Hazard> hazards) {
    public static final TargetEngine HIVE = new TargetEngine(new HiveCostModel(), HiveHazards.ALL);

    public static final TargetEngine SPARK = new TargetEngine(new SparkCostModel(), SparkHazards.ALL);

    public static TargetEngine of(Target target) {
        return target.isSpark() ? SPARK : HIVE;
    }

    /** Why a rewrite must not be made, if so. */
    public Optional<String> hazardTo(PlanChange change) {
        return hazards.stream()
                .flatMap(hazard -> hazard.reasonAgainst(change).stream())
                .findFirst();
    }
}
