package dev.hivetune.target.spark.hazard;

import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.shape.GroupedSides;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** A sum that is taken before a join also gets the rows that the join drops. Only one of BIGINT values can overflow on those. */
final class OverflowBeforeJoin implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return GroupedSides.in(change.after()).count()
                                > GroupedSides.in(change.replaced()).count()
                        && earlySums(change.after()) > earlySums(change.replaced())
                ? Optional.of("a sum of BIGINT values may overflow on rows that the join drops")
                : Optional.empty();
    }

    private static long earlySums(PlanProperties plan) {
        return GroupedSides.in(plan)
                .flatMap(block -> block.resultCalls().stream())
                .filter(call -> call.name().equals("sum"))
                .flatMap(call -> call.arguments().stream())
                .flatMap(argument -> plan.statement().bindings().column(argument).stream())
                .filter(column -> plan.types().of(column).number().equals(Optional.of("bigint")))
                .count();
    }
}
