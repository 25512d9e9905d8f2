package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.PinnedValues;
import dev.hivetune.plan.properties.RoughType;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Hive 2 puts a constant in place of a decimal that a filter pins to it, and with the constant its type. Whether a result
 * shows that type depends on the plan.
 */
final class PinnedDecimalType implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        PinnedValues pinned = new PinnedValues(change.before().statement());
        boolean isAtRisk = change.mayRunOn(Target.HIVE2)
                && change.addsGrouping()
                && change.blocks().stream()
                        .anyMatch(block -> Expression.withDescendants(
                                        block.syntax().resultExpressions())
                                .stream()
                                .anyMatch(part -> change.bindings().column(part).isPresent()
                                        && change.before().types().of(part).is(RoughType.Family.DECIMAL)
                                        && pinned.hasOneValue(part, block)));
        return isAtRisk
                ? Optional.of("on Hive 2, the type of a decimal that a filter pins depends on the plan")
                : Optional.empty();
    }
}
