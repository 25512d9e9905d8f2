package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Hive 3 can lose all rows of a join whose input is a lateral view over a UNION. */
final class LateralViewOverUnion implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE3)
                && Relation.withDescendants(change.editedJoins()).stream()
                        .anyMatch(Relation.SetOperation.class::isInstance)
                && change.addsLateralView();
        return isAtRisk ? Optional.of("Hive 3 can lose the rows of a lateral view over a UNION") : Optional.empty();
    }
}
