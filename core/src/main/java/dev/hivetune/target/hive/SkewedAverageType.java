package dev.hivetune.target.hive;

import dev.hivetune.cost.Cluster;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Under {@code hive.groupby.skewindata}, the average of decimals has another type than that of distinct decimals. */
final class SkewedAverageType implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = new Cluster(change.settings()).spreadsAtRandom()
                && change.blocks().stream()
                        .flatMap(block -> change.aggregatesOf(block).stream())
                        .filter(call -> call.name().equals("avg") || call.name().equals("sum"))
                        .flatMap(call -> call.arguments().stream())
                        .map(change.before().types()::of)
                        .anyMatch(type -> type.is(RoughType.Family.DECIMAL) || type.is(RoughType.Family.UNKNOWN));
        return isAtRisk
                ? Optional.of(
                        "with hive.groupby.skewindata=true, the type of a sum or an average of decimals depends on the plan")
                : Optional.empty();
    }
}
