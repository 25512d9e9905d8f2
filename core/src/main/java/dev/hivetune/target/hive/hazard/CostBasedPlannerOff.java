package dev.hivetune.target.hive.hazard;

import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Some clauses make Hive fall back to its old planner for the whole statement, and that one refuses much. */
final class CostBasedPlannerOff implements Hazard {
    private static final Map<String, String> CLAUSES = new TreeMap<>(Map.of(
            "lateral", "LATERAL VIEW", "distribute", "DISTRIBUTE BY", "cluster", "CLUSTER BY", "sort", "SORT BY"));

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.before().needsCostBasedPlanner()) {
            return Optional.empty();
        }
        return CLAUSES.keySet().stream()
                .filter(change::adds)
                .findFirst()
                .map(keyword -> CLAUSES.get(keyword) + " can switch Hive's cost-based planner off, and without it a"
                        + " subquery, INTERSECT, EXCEPT, QUALIFY or a sort by an unselected value may not compile");
    }
}
