package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Operator;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;

/**
 * In vectorized mode, Hive 3 gives IF the wrong array, map or struct, and looks an element up in the wrong row. A
 * distinct aggregate keeps its query from being vectorized, so it hides the fault until it is rewritten.
 */
final class VectorizedComplexValues implements Hazard {
    private static final Set<String> CHOOSING = Set.of("if", "coalesce", "nvl");

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayVectorizeOn(Target.HIVE3)
                && change.relations().stream()
                        .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                        .anyMatch(part -> choosesComplexValue(part, change) || isElementOfColumn(part));
        return isAtRisk
                ? Optional.of(
                        "in vectorized mode, Hive 3 mishandles an element of an array or a map, and an IF that gives one of those or a struct")
                : Optional.empty();
    }

    private static boolean choosesComplexValue(Expression expression, PlanChange change) {
        boolean chooses = expression instanceof Expression.Case
                || (expression instanceof Expression.Call call && CHOOSING.contains(call.name()));
        return chooses && change.before().types().of(expression).is(RoughType.Family.COMPLEX);
    }

    /** Hive 3 does not vectorize a function that gives an array, such as split. */
    private static boolean isElementOfColumn(Expression expression) {
        return expression instanceof Expression.Operation operation
                && operation.operator() == Operator.INDEX
                && !(operation.operands().get(0) instanceof Expression.Call);
    }
}
