package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.RoughTypes;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;

/**
 * In vectorized mode, Hive calculates with INTs in 64 bits, so a condition sees a result that overflows whole. In row mode
 * it wraps around. A lateral view takes its stage out of vectorized mode.
 */
final class VectorizedIntOverflow implements Hazard {
    private static final Set<Operator> OVERFLOWING = Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY);
    private static final Set<String> NARROW = Set.of("tinyint", "smallint", "int");

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = (change.mayVectorizeOn(Target.HIVE3) || change.mayVectorizeOn(Target.HIVE4))
                && change.addsLateralView()
                && change.blocks().stream()
                        .flatMap(block -> Conditions.ofWhereAndOn(block).stream())
                        .flatMap(Expression::descendants)
                        .map(new Lineage(change.bindings())::definition)
                        .flatMap(Expression::descendants)
                        .anyMatch(value -> mayOverflow(value, change.before().types()));
        return isAtRisk
                ? Optional.of(
                        "Hive's plans differ on a condition whose INT arithmetic overflows; cast the column to BIGINT in a subquery first")
                : Optional.empty();
    }

    private static boolean mayOverflow(Expression value, RoughTypes types) {
        return value instanceof Expression.Operation operation
                && OVERFLOWING.contains(operation.operator())
                && !Conditions.isConstant(value)
                && types.of(value).number().filter(NARROW::contains).isPresent();
    }
}
