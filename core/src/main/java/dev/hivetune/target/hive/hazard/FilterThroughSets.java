package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.KeyFilters;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Without the cost-based planner, Hive 2 and 3 move a filter on a key below the grouping sets, where nothing is blanked
 * yet. The rows of the other sets then pass it.
 */
final class FilterThroughSets implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = (change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3))
                && change.cubes().anyMatch(cube -> isFilteredByKey(cube, change))
                && CostBasedPlannerOff.mayBeOffFor(change.before().statement());
        return isAtRisk
                ? Optional.of(
                        "without the cost-based planner, Hive 2 and 3 apply a filter on a grouping-sets key before they blank it")
                : Optional.empty();
    }

    /** Hive adds a test for NULL to whatever a join compares, and makes a join of a subquery. */
    private static boolean isFilteredByKey(Aggregation cube, PlanChange change) {
        KeyFilters filters = new KeyFilters(cube);
        return filters.inHaving().findAny().isPresent()
                || change.before().readers().feedsJoin(cube.block())
                || filters.ofReaders().findAny().isPresent();
    }
}
