package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** The decorrelator of Hive 2 and 3 puts a grouping key that is a constant in the wrong place, and shifts the columns after it. */
final class ConstantKeyOverCorrelation implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        Lineage lineage = new Lineage(change.bindings());
        boolean isAtRisk = (change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3))
                && change.before().hasCorrelation()
                && change.blocks().stream()
                        .flatMap(block -> block.syntax().groupingKeys().stream())
                        .map(lineage::definition)
                        .anyMatch(Conditions::isConstant);
        return isAtRisk
                ? Optional.of(
                        "Hive 2 and 3 mix up the columns of a query that groups by a constant beside a correlated subquery")
                : Optional.empty();
    }
}
