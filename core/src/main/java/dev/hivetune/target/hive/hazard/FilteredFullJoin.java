package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * In a FULL JOIN, Hive 3 loses a row whose partners by key all fail another condition in ON. Which rows share a key is the plan's
 * to decide once a join gets a made-up one.
 */
final class FilteredFullJoin implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE3) && getsCondition(change);
        return isAtRisk
                ? Optional.of("Hive 3 loses rows of a FULL JOIN that has a condition on one side in ON")
                : Optional.empty();
    }

    private static boolean getsCondition(PlanChange change) {
        return conditionsOfFullJoins(change.after().statement())
                > conditionsOfFullJoins(change.replaced().statement());
    }

    private static int conditionsOfFullJoins(BoundStatement statement) {
        return statement.relations().stream()
                .mapToInt(relation ->
                        relation instanceof Relation.Join join && join.syntax().kind() == FromItem.Join.Kind.FULL
                                ? Conditions.ofOn(join).size()
                                : 0)
                .sum();
    }
}
