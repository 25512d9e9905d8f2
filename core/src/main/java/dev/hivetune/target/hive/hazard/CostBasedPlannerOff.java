package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.ResultColumns;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.syntax.tree.Arrangement;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;

/** Some clauses make Hive fall back to its old planner for the whole statement, and that one refuses much. */
final class CostBasedPlannerOff implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.before().needsCostBasedPlanner()) {
            return Optional.empty();
        }
        return newCause(change)
                .map(cause -> cause + " can switch Hive's cost-based planner off, and without it a"
                        + " subquery, INTERSECT, EXCEPT, QUALIFY or a sort by an unselected value may not compile");
    }

    private static Optional<String> newCause(PlanChange change) {
        if (change.addsLateralView()) {
            return Optional.of("LATERAL VIEW");
        } else if (change.adds(CostBasedPlannerOff::maySwitchItOff)) {
            return Optional.of("DISTRIBUTE BY");
        }
        return (change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3))
                        && change.addsBlock(CostBasedPlannerOff::hasHavingBeyondPlanner)
                ? Optional.of("HAVING beside a distinct aggregate")
                : Optional.empty();
    }

    /** On Hive 2 and 3. */
    static boolean mayBeOffFor(BoundStatement statement) {
        return !statement.settings().isSurelyOn(HiveSetting.COST_BASED_OPTIMIZER)
                || statement.results().size() > 1
                || statement.relations().stream().anyMatch(CostBasedPlannerOff::maySwitchItOff)
                || statement.relations().stream().anyMatch(CostBasedPlannerOff::repeatsAName)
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

    private static boolean maySwitchItOff(Relation relation) {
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
