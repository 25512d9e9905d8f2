package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;

/**
 * Hive 3's old planner can fail to remove the partition filters of a union of three or more operands, if one of them has a lateral
 * view. Hive 2 has the same planner.
 */
final class LateralViewInUnion implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = (change.mayRunOn(Target.HIVE2) || change.mayRunOn(Target.HIVE3))
                && change.fusesBlocks()
                && change.addsLateralView()
                && unionsAboveLateralViews(change.after()) > 1;
        return isAtRisk
                ? Optional.of(
                        "Hive 2 and 3 may not compile a union of three or more operands once one has a lateral view")
                : Optional.empty();
    }

    private static int unionsAboveLateralViews(PlanProperties plan) {
        Set<Relation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Relation> pending = plan.statement().relations().stream()
                .filter(Relation.Lateral.class::isInstance)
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
