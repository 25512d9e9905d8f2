package dev.hivetune.target.hive.hazard;

import dev.hivetune.dialect.Dialect;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.UniqueKeys;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.GroupingSets;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;

/**
 * Hive 3 and 4 give grouping sets a grand total of no rows only if a task runs them. A scan of no partitions has no task,
 * and a stage after a shuffle always has one. So a shuffle that comes or goes below the sets adds that row or takes it away.
 */
final class GrandTotalOverNewShuffle implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.settings().target().onAnyVersion(Dialect::totalsNoRowsInAnyTask)
                && changesShuffles(change)
                && change.relations().stream().anyMatch(GrandTotalOverNewShuffle::mayHaveNoPartition)
                && feedsGrandTotal(change);
        return isAtRisk
                ? Optional.of(
                        "where it reads no partition, Hive 3 and 4 give its grand total a row in some plans and none in others")
                : Optional.empty();
    }

    private static boolean changesShuffles(PlanChange change) {
        return change.addedGroupedSides() > 0
                || change.removes(Relation.Join.class::isInstance)
                || change.removes(UniqueKeys::removesDuplicates);
    }

    private static boolean mayHaveNoPartition(Relation relation) {
        return relation instanceof Relation.Scan scan
                && (scan.table().open() || !scan.table().partitionColumns().isEmpty());
    }

    /** With no other aggregate between, whose shuffle would stay. */
    private static boolean feedsGrandTotal(PlanChange change) {
        BoundStatement statement = change.before().statement();
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Relation> pending = new ArrayDeque<>(change.blocks());
        while (!pending.isEmpty()) {
            Relation next = pending.pop();
            if (next instanceof Relation.Block block && Blocks.aggregates(block, statement.functions())) {
                if (Blocks.hasGroupingSets(block)
                        && GroupingSets.of(block, statement).hasGrandTotal()) {
                    return true;
                }
            } else {
                change.before().readers().of(next).stream().filter(seen::add).forEach(pending::add);
            }
        }
        return false;
    }
}
