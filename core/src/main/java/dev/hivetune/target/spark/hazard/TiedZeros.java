package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;

/** To Spark, -0.0 equals 0.0, so min and max give whichever they meet first. A grouping below them changes that order. */
final class TiedZeros implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.addsGrouping()
                && change.blocks().stream()
                        .flatMap(block -> change.aggregatesOf(block).stream())
                        .filter(call -> Set.of("min", "max").contains(call.name()))
                        .anyMatch(call -> change.before().types().of(call).is(RoughType.Family.FLOATING));
        return isAtRisk
                ? Optional.of("the min or max of floating-point values could turn from 0.0 into -0.0")
                : Optional.empty();
    }
}
