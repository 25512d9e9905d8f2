package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Which rows a join's conditions are evaluated on depends on the plan, and a rewrite of the join changes that. */
final class MovedJoinCondition implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = (!change.editedJoins().isEmpty() || change.addsUnion())
                && change.blocks().stream()
                        .flatMap(block -> Conditions.ofWhereAndOn(block).stream())
                        .anyMatch(new Fallibility(change.before())::mayFail);
        return isAtRisk ? Optional.of("a condition that may fail would be evaluated on other rows") : Optional.empty();
    }
}
