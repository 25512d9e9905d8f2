package dev.hivetune.target.hive.hazard;

import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Optional;

/**
 * Only the cost-based planner compiles SELECT DISTINCT beside GROUP BY, and it may give up on a rewritten block.
 */
final class DistinctOverGroups implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.addsGrouping()
                        && change.blocks().stream()
                                .anyMatch(block -> block.syntax().projection().distinct()
                                        && block.syntax().groupBy().isPresent())
                ? Optional.of("it has SELECT DISTINCT beside GROUP BY, which Hive compiles only in some plans")
                : Optional.empty();
    }
}
