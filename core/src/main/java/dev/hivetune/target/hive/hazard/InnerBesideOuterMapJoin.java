package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Reference;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/**
 * Hive 3 runs joins on one key as one operator. If that is a map join with the hybrid hash table, and has an inner join beside a
 * left one, it can lose the rows that the left join would pad.
 */
final class InnerBesideOuterMapJoin implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        boolean isAtRisk = change.mayRunOn(Target.HIVE3)
                && change.settings().mayBeOn(HiveSetting.HYBRID_GRACE_HASH_JOIN)
                && changesMapJoins(change)
                && change.blocks().stream().anyMatch(block -> mixesJoinsOnOneKey(block, change));
        return isAtRisk
                ? Optional.of("Hive 3 can lose rows of an inner and a left map join on one key, unless "
                        + HiveSetting.HYBRID_GRACE_HASH_JOIN + "=false")
                : Optional.empty();
    }

    /** A side that is grouped first may become small enough for a map join. */
    private static boolean changesMapJoins(PlanChange change) {
        return change.allowsMoreMapJoins()
                || (new Cluster(change.settings()).convertsJoins()
                        && (change.removes(Relation.Join.class::isInstance) || change.addedGroupedSides() != 0));
    }

    private static boolean mixesJoinsOnOneKey(Relation.Block block, PlanChange change) {
        return !Collections.disjoint(
                columnsInOn(block, FromItem.Join.Kind.INNER, change),
                columnsInOn(block, FromItem.Join.Kind.LEFT, change));
    }

    private static Set<Column> columnsInOn(Relation.Block block, FromItem.Join.Kind kind, PlanChange change) {
        return FromClause.joins(block).stream()
                .filter(join -> join.syntax().kind() == kind)
                .flatMap(join -> Conditions.ofOn(join).stream())
                .flatMap(change.bindings()::referencesIn)
                .map(Reference::column)
                .collect(toSet());
    }
}
