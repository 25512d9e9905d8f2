package dev.hivetune.target.hive.hazard;

import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Some clauses make Hive fall back to its old planner for the whole statement, and that one refuses much. */
final class CostBasedPlannerOff implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.before().needsCostBasedPlanner()
                        && (change.addsLateralView() || change.adds(CostBasedPlannerOff::maySwitchItOff))
                ? Optional.of((change.addsLateralView() ? "LATERAL VIEW" : "DISTRIBUTE BY")
                        + " can switch Hive's cost-based planner off, and without it a"
                        + " subquery, INTERSECT, EXCEPT, QUALIFY or a sort by an unselected value may not compile")
                : Optional.empty();
    }

    static boolean maySwitchItOff(Relation relation) {
        Arrangement arrangement = relation.arrangement();
        return relation instanceof Relation.Lateral
                || relation instanceof Relation.Special
                || arrangement.keys().size() > arrangement.orderBy().size()
                || (relation instanceof Relation.Scan scan
                        && scan.syntax().sample().isPresent())
                || (relation instanceof Relation.Block block
                        && block.syntax().projection().transform().isPresent());
    }
}
