package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 3 and 4 give the grand total of no rows a row of its own, but not past {@code hive.new.job.grouping.set.cardinality}
 * sets. So no cube may cross that limit, whether its sets change or the limit does.
 */
final class GrandTotalPastSetLimit implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = (change.mayRunOn(Target.HIVE3) || change.mayRunOn(Target.HIVE4))
                && change.cubes().findAny().isPresent()
                && pastLimit(change.replaced().statement())
                        != pastLimit(change.after().statement());
        return isAtRisk
                ? Optional.of("past " + HiveSetting.GROUPING_SET_CARDINALITY
                        + " sets, Hive 3 and 4 give no grand total of no rows, and this would change")
                : Optional.empty();
    }

    /** One with a distinct aggregate does not run at all. */
    private static long pastLimit(BoundStatement statement) {
        return Blocks.in(statement.relations())
                .filter(block -> Blocks.hasGroupingSets(block) && !Blocks.calls(block, Expression.Call::distinct))
                .map(block -> GroupingSets.of(block, statement))
                .filter(sets -> sets.hasGrandTotal()
                        && sets.count() > statement.settings().number(HiveSetting.GROUPING_SET_CARDINALITY))
                .count();
    }
}
