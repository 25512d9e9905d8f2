package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Hive 3's old planner, which is Hive 2's too, can fail to remove the partition filters of a union of three or more operands if one
 * has a lateral view. On MapReduce, any union fails if an operand has a lateral view after a shuffle.
 */
final class LateralViewInUnion implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        if (!change.fusesBlocks() || !change.addsLateralView()) {
            return Optional.empty();
        }
        boolean mayUseMapReduce = change.mayRunOn(Target.HIVE2) || new Cluster(change.settings()).isMapReduce();
        if (mayUseMapReduce && unionsAbove(lateral -> followsShuffle(lateral, change.after()), change.after()) > 0) {
            return Optional.of("on MapReduce, as on Hive 2, the rewrite's lateral view would fail under a union;"
                    + " --target hive3 or hive4 rules that out");
        }
        boolean hasOldPlanner = change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3);
        return hasOldPlanner && unionsAbove(lateral -> true, change.after()) > 1
                ? Optional.of(
                        "Hive 2 and 3 may not compile a union of three or more operands once one has a lateral view")
                : Optional.empty();
    }

    private static boolean followsShuffle(Relation lateral, PlanProperties plan) {
        return Blocks.in(lateral)
                        .anyMatch(block ->
                                Blocks.aggregates(block, plan.statement().functions())
                                        || block.syntax().projection().distinct()
                                        || Blocks.hasWindow(block)
                                        || Blocks.hasJoin(block)
                                        || !block.subqueries().isEmpty()
                                        || !block.arrangement().isEmpty())
                || lateral.descendants().stream().anyMatch(Relation.SetOperation.class::isInstance);
    }

    private static int unionsAbove(Predicate<Relation> isWanted, PlanProperties plan) {
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Relation> pending = plan.statement().relations().stream()
                .filter(Relation.Lateral.class::isInstance)
                .filter(isWanted)
                .collect(toCollection(ArrayDeque::new));
        int unions = 0;
        while (!pending.isEmpty()) {
            Relation next = pending.pop();
            if (seen.add(next)) {
                unions += next instanceof Relation.SetOperation union
                        ? union.operands().size() - 1
                        : 0;
                pending.addAll(plan.readers().of(next));
            }
        }
        return unions;
    }
}
