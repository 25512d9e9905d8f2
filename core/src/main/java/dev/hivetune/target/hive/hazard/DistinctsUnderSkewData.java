package dev.hivetune.target.hive.hazard;

import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** With {@code hive.groupby.skewindata}, Hive refuses a block whose distinct aggregates differ in their arguments. */
final class DistinctsUnderSkewData implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.fusesBlocks()
                        && new Cluster(change.settings()).spreadsAtRandom()
                        && refusedIn(change.after()) > refusedIn(change.replaced())
                ? Optional.of("with " + HiveSetting.SKEW_IN_DATA
                        + "=true, Hive refuses several distinct aggregates in one block")
                : Optional.empty();
    }

    private static long refusedIn(PlanProperties plan) {
        return Aggregation.in(plan, block -> Blocks.calls(block, Expression.Call::distinct)).stream()
                .filter(aggregation -> aggregation.distinctArguments().size() > 1)
                .count();
    }
}
