package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Spark takes each equal constant after the GROUP BY for the key, and blanks it with the key. Over a subquery it may not. */
final class ConstantKeyUnderSets implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.addsGrouping() && change.cubes().anyMatch(ConstantKeyUnderSets::hasConstantKey)
                ? Optional.of("Spark blanks a constant that is a grouping-sets key, and would not after the rewrite")
                : Optional.empty();
    }

    private static boolean hasConstantKey(Aggregation cube) {
        return cube.keys().stream().anyMatch(key -> !cube.bindings().readsColumn(key.syntax()));
    }
}
