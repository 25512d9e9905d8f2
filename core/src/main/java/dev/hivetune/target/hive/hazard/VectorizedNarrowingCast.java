package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;

/**
 * In vectorized mode, Hive 4 cuts a BIGINT that is cast to a narrower type down only when it writes the value. An aggregate sees
 * the whole number in one stage, and the cut one in the next.
 */
final class VectorizedNarrowingCast implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayVectorizeOn(Target.HIVE4)
                && change.addsGrouping()
                && change.blocks().stream()
                        .flatMap(block -> change.aggregatesOf(block).stream())
                        .filter(call -> call.name().equals("min") || call.name().equals("max"))
                        .flatMap(call -> call.arguments().stream())
                        .map(new Lineage(change.bindings())::definition)
                        .anyMatch(argument -> argument instanceof Expression.Cast cast
                                && mayNarrow(cast, change.before().types()));
        return isAtRisk
                ? Optional.of(
                        "in vectorized mode, Hive 4's plans differ on the least or greatest of numbers that overflow their cast")
                : Optional.empty();
    }

    private static boolean mayNarrow(Expression.Cast cast, RoughTypes types) {
        RoughType from = types.of(cast.operand());
        return Set.of("tinyint", "smallint", "int").contains(cast.type().text())
                && (from.is(RoughType.Family.INTEGER) || from.is(RoughType.Family.UNKNOWN))
                && !from.number().equals(Optional.of(cast.type().text()));
    }
}
