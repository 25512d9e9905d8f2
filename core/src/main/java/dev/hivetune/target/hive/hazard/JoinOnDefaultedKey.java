package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.NewWindows;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** Hive 2 drops the rows whose x is NULL from a join on {@code nvl(x, 0)}. A window in that join's place would keep them. */
final class JoinOnDefaultedKey implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE2)
                && NewWindows.of(change)
                        .anyMatch(block -> hasDefaultedKey(
                                block, change.after().statement().bindings()));
        return isAtRisk
                ? Optional.of(
                        "Hive 2 loses rows of a join on nvl() as it is, and a rewrite would change that; give another --target")
                : Optional.empty();
    }

    private static boolean hasDefaultedKey(Relation.Block block, Bindings bindings) {
        Lineage lineage = new Lineage(bindings);
        return block.resultCalls().stream()
                .flatMap(call -> call.over().stream())
                .flatMap(window -> window.partitionBy().stream())
                .flatMap(key -> lineage.definition(key).descendants())
                .anyMatch(part -> part instanceof Expression.Call call && call.isCoalesce());
    }
}
