package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.Fallibility;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.shape.JoinGraph;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Which rows a join's conditions are evaluated on depends on the plan, and a rewrite of the join changes that. */
final class MovedJoinCondition implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        Fallibility fallibility = new Fallibility(change.before());
        boolean isAtRisk = (!change.editedJoins().isEmpty() || change.addsUnion())
                && change.blocks().stream()
                        .flatMap(block -> Conditions.ofWhereAndOn(block).stream())
                        .anyMatch(onlyAddsKeys(change) ? fallibility::mayFailItself : fallibility::mayFail);
        return isAtRisk ? Optional.of("a condition that may fail would be evaluated on other rows") : Optional.empty();
    }

    /** A join without a key has already computed its sides' columns for all their rows. */
    private static boolean onlyAddsKeys(PlanChange change) {
        return !change.addsUnion()
                && change.blocks().stream()
                        .map(block -> new JoinGraph(change.before().statement(), block))
                        .allMatch(graph ->
                                graph.keylessJoins().size() == graph.joins().size());
    }
}
