package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Hive's decorrelator fails on grouping sets anywhere in a statement that has a correlated subquery. */
final class GroupingSetsOverCorrelation implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.before().hasCorrelation()
                        && (change.addsBlock(Blocks::hasGroupingSets)
                                || change.cubes().findAny().isPresent())
                ? Optional.of(
                        "Hive may not compile grouping sets beside a correlated subquery; the strategy union-all has none")
                : Optional.empty();
    }
}
