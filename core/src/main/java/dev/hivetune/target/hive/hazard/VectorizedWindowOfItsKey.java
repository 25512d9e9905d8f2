package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.NewWindows;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/** In vectorized mode, Hive 4 can give a window function the values of another column if its argument is a key of its partition. */
final class VectorizedWindowOfItsKey implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        Lineage lineage = new Lineage(change.after().statement().bindings());
        boolean isAtRisk = change.mayVectorizeOn(Target.HIVE4)
                && NewWindows.of(change)
                        .flatMap(block -> block.resultCalls().stream())
                        .anyMatch(call -> readsItsKey(call, lineage));
        return isAtRisk
                ? Optional.of(
                        "in vectorized mode, Hive 4 gives wrong values for a window function of its own PARTITION BY key")
                : Optional.empty();
    }

    private static boolean readsItsKey(Expression.Call call, Lineage lineage) {
        return call.over().stream()
                .flatMap(window -> window.partitionBy().stream())
                .anyMatch(key -> call.arguments().stream().anyMatch(argument -> lineage.isSame(argument, key)));
    }
}
