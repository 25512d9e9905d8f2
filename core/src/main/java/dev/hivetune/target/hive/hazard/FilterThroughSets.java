package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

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
        Set<Column> keyed = cube.block().columns().known().stream()
                .filter(column ->
                        column.origin() instanceof Origin.Computed computed && showsKey(computed.expression(), cube))
                .collect(toSet());
        Lineage lineage = new Lineage(change.bindings());
        return cube.select()
                        .having()
                        .filter(having -> showsKey(having.expression(), cube))
                        .isPresent()
                || change.before().readers().feedsJoin(cube.block())
                || change.before().statement().blocks().stream()
                        .flatMap(block -> Conditions.ofAllClauses(block).stream())
                        .anyMatch(condition -> !Collections.disjoint(lineage.ingredients(condition), keyed));
    }

    private static boolean showsKey(Expression expression, Aggregation cube) {
        return cube.uses().stream()
                .anyMatch(use -> expression.span().contains(use.syntax().span())
                        && !cube.statement().functions().isGroupAggregate(use.syntax()));
    }
}
