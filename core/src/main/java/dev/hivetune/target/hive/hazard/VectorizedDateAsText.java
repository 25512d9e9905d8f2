package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;

/**
 * In vectorized mode, Hive 3 spells a date by the Julian calendar if it lies before 1582, so the usual stand-in 0001-01-01 becomes
 * 0001-01-03. A rewrite can change whether the task that spells it is vectorized.
 */
final class VectorizedDateAsText implements Hazard {

    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayVectorizeOn(Target.HIVE3) && (castsDate(change.before()) || storesDate(change.before()))
                ? Optional.of(
                        "in vectorized mode, Hive 3 shifts an old date such as 0001-01-01 when it turns it into text")
                : Optional.empty();
    }

    private static boolean castsDate(PlanProperties plan) {
        Bindings bindings = plan.statement().bindings();
        return plan.statement().relations().stream()
                .flatMap(relation -> Expression.withDescendants(relation.expressions()).stream())
                .anyMatch(part -> convertedBy(part).stream()
                                .anyMatch(
                                        value -> plan.types().of(value).is(Family.DATE) && bindings.readsColumn(value))
                        && plan.types().of(part).is(Family.TEXT));
    }

    /** The operands that are cast to the expression's own type. */
    private static List<Expression> convertedBy(Expression expression) {
        boolean castsAll = expression instanceof Expression.Cast
                || (expression instanceof Expression.Call call && call.isCoalesce());
        return castsAll ? expression.children() : Branches.of(expression);
    }

    private static boolean storesDate(PlanProperties plan) {
        Bindings bindings = plan.statement().bindings();
        return plan.insertedValues().stream()
                .anyMatch(value -> value.storedAs().is(Family.TEXT)
                        && plan.types().of(value.column()).is(Family.DATE)
                        && new Lineage(bindings)
                                .originals(value.column()).stream().anyMatch(column -> varies(column, bindings)));
    }

    /** The planner spells a constant, such as the day before the job's, by itself. */
    private static boolean varies(Column column, Bindings bindings) {
        return !(column.origin() instanceof Origin.Computed computed) || bindings.readsColumn(computed.expression());
    }
}
