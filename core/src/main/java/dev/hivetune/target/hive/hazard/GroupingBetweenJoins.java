package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Target;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.properties.PlanProperties;
import dev.hivetune.plan.shape.GroupedSides;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;

/**
 * Joins on one key run as one shuffle, until a grouping stands between them. The first one's result then has another
 * {@code bucketing_version} than an old table, and Hive 3 loses rows as in {@link MixedBucketingVersions}.
 */
final class GroupingBetweenJoins implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayRunOn(Target.HIVE3) && groupedJoins(change.after()) > groupedJoins(change.replaced())
                ? Optional.of(
                        "Hive 3 loses rows of a join whose inputs differ in bucketing_version, which a grouping between"
                                + " two joins could bring about")
                : Optional.empty();
    }

    private static long groupedJoins(PlanProperties plan) {
        Set<Relation> aboveJoins = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Relation> pending = new ArrayDeque<>(plan.statement().relations().stream()
                .filter(Relation.Join.class::isInstance)
                .toList());
        while (!pending.isEmpty()) {
            plan.readers().of(pending.pop()).stream().filter(aboveJoins::add).forEach(pending::add);
        }
        return GroupedSides.in(plan).filter(aboveJoins::contains).count();
    }
}
