package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 3 gives an average of decimals one precision and scale in some plans, and another in others. Under
 * {@code hive.groupby.skewindata} a rewrite is known to change it, so there a value of unknown type counts too.
 */
final class DecimalAverageType implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isSkewed = new Cluster(change.settings()).spreadsAtRandom();
        boolean isAtRisk = change.mayRunOn(Target.HIVE3)
                && change.blocks().stream()
                        .flatMap(block -> change.aggregatesOf(block).stream())
                        .filter(call -> call.name().equals("avg"))
                        .flatMap(call -> call.arguments().stream())
                        .map(change.before().types()::of)
                        .anyMatch(type -> type.is(Family.DECIMAL) || (isSkewed && type.is(Family.UNKNOWN)));
        return isAtRisk
                ? Optional.of("on Hive 3, the type of an average of decimals depends on the plan")
                : Optional.empty();
    }
}
