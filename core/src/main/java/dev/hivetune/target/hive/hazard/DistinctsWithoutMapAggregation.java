package dev.hivetune.target.hive.hazard;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * The cost-based planner turns a block of nothing but distinct counts into grouping sets, which do not compile without
 * map-side aggregation. Hive then falls back to its old planner for the whole statement, and that one refuses much.
 */
final class DistinctsWithoutMapAggregation implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = !change.settings().isSurelyOn(HiveSetting.MAP_AGGREGATION)
                && change.addsGrouping()
                && change.after().statement().blocks().stream().anyMatch(DistinctsWithoutMapAggregation::hasSeveral);
        return isAtRisk
                ? Optional.of("with " + HiveSetting.MAP_AGGREGATION
                        + " off, several distinct counts in one block can switch Hive's cost-based planner off")
                : Optional.empty();
    }

    private static boolean hasSeveral(Relation.Block block) {
        return block.resultCalls().stream().filter(Expression.Call::distinct).count() > 1;
    }
}
