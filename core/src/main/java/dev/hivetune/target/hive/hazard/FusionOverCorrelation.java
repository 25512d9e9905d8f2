package dev.hivetune.target.hive.hazard;

import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Hive can lose the rows with a NULL key from an outer join of aggregates that have a correlated subquery. Fused, they keep them. */
final class FusionOverCorrelation implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.fusesBlocks() && change.before().hasCorrelation()
                ? Optional.of("beside a correlated subquery, Hive's plans differ on the rows with a NULL key")
                : Optional.empty();
    }
}
