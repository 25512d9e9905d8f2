package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.properties.RoughType.Family;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Branches;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;
import java.util.Set;

/**
 * Without the cost-based planner, which would add casts, vectorized Hive 3 fails on a choice between a decimal of up to 18 digits
 * and NULL, and on its NVL. A lateral view switches that planner off, and a distinct aggregate is never vectorized.
 */
final class VectorizedDecimalChoice implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayVectorizeOn(Target.HIVE3) && exposedChoices(change.after()) > exposedChoices(change.replaced())
                ? Optional.of(
                        "without its cost-based planner, vectorized Hive 3 fails on an IF or an NVL of what may be a decimal")
                : Optional.empty();
    }

    private static long exposedChoices(PlanProperties plan) {
        return !CostBasedPlannerOff.mayBeOffFor(plan.statement())
                ? 0
                : Blocks.in(plan.statement().relations())
                        .filter(block -> !Blocks.calls(block, Expression.Call::distinct))
                        .flatMap(block -> Expression.withDescendants(block.expressions()).stream())
                        .filter(part -> isChoiceOf(Family.DECIMAL, part, plan) || sumsUnknownChoice(part, plan))
                        .count();
    }

    /** Without DDL, what is summed may well be money. */
    private static boolean sumsUnknownChoice(Expression part, PlanProperties plan) {
        return part instanceof Expression.Call call
                && Set.of("sum", "avg").contains(call.name())
                && call.arguments().stream().anyMatch(argument -> isChoiceOf(Family.UNKNOWN, argument, plan));
    }

    private static boolean isChoiceOf(Family family, Expression part, PlanProperties plan) {
        boolean mayYieldNull = Branches.of(part).stream().anyMatch(Conditions::isNull)
                || (part instanceof Expression.Case choice && choice.otherwise().isEmpty());
        boolean isDefault = part instanceof Expression.Call call && call.isCoalesce();
        return (mayYieldNull || isDefault) && plan.types().of(part).is(family) && !isOfAggregates(part, plan);
    }

    /** Only a scan yields decimals in the form that fails. */
    private static boolean isOfAggregates(Expression part, PlanProperties plan) {
        Lineage lineage = new Lineage(plan.statement().bindings());
        return part.children().stream()
                .map(lineage::definition)
                .anyMatch(plan.statement().functions()::isGroupAggregate);
    }
}
