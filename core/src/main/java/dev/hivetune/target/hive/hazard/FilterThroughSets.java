package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.KeyFilters;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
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
                && mayUseOldPlanner(change.before().statement());
        return isAtRisk
                ? Optional.of(
                        "without the cost-based planner, Hive 2 and 3 apply a filter on a grouping-sets key before they blank it")
                : Optional.empty();
    }

    private static boolean mayUseOldPlanner(BoundStatement statement) {
        return !statement.settings().isSurelyOn(HiveSetting.COST_BASED_OPTIMIZER)
                || statement.results().size() > 1
                || statement.relations().stream().anyMatch(CostBasedPlannerOff::maySwitchItOff)
                || statement.relations().stream().anyMatch(FilterThroughSets::repeatsAName)
                || Blocks.in(statement.relations())
                        .anyMatch(block -> hasHavingBeyondPlanner(block) || countsDistinctTuples(block));
    }

    private static boolean repeatsAName(Relation relation) {
        return relation instanceof Relation.Nested nested && nested.columns().hasRepeats();
    }

    private static boolean countsDistinctTuples(Relation.Block block) {
        return Blocks.calls(block, call -> call.distinct() && call.arguments().size() > 1);
    }

    /** It gives up on HAVING beside a selected distinct aggregate, and on an alias in HAVING. */
    private static boolean hasHavingBeyondPlanner(Relation.Block block) {
        Set<String> aliases = block.syntax().items().stream()
                .flatMap(item -> Name.keys(item.aliases()).stream())
                .collect(toSet());
        return block.syntax()
                .having()
                .filter(having -> Blocks.calls(block, Expression.Call::distinct)
                        || having.expression()
                                .descendants()
                                .flatMap(part -> ResultColumns.ownName(part).stream())
                                .map(Name::key)
                                .anyMatch(aliases::contains))
                .isPresent();
    }

    /** Hive adds a test for NULL to whatever a join compares, and makes a join of a subquery. */
    private static boolean isFilteredByKey(Aggregation cube, PlanChange change) {
        KeyFilters filters = new KeyFilters(cube);
        return filters.inHaving().findAny().isPresent()
                || change.before().readers().feedsJoin(cube.block())
                || filters.ofReaders().findAny().isPresent();
    }
}
