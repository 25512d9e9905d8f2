package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.NewWindows;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * With several reducers, Hive 3 loses matches of a join over the rows of a window, as it does in {@link JoinOverFinerGroups}.
 * A rewrite may neither make such a join, nor change the answer by taking one away.
 */
final class JoinOverWindow implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE3)
                && NewWindows.areIn(change)
                && (joinsShuffledRows(change.replaced(), change) || joinsShuffledRows(change.after(), change));
        return isAtRisk
                ? Optional.of(
                        "Hive 3 may lose matches of a join over windows or groups, with the rewrite or without; give another --target")
                : Optional.empty();
    }

    /** Groups of one key are safe only if the join has no further key, such as one of their aggregates. */
    private static boolean joinsShuffledRows(PlanProperties plan, PlanChange change) {
        int safeKeys = change.joinKeys().count() > 1 ? 0 : 1;
        return Blocks.in(plan.statement().relations())
                .anyMatch(block ->
                        (Blocks.hasWindow(block) || Blocks.distinctBy(block).size() > safeKeys)
                                && plan.readers().feedsJoin(block));
    }
}
