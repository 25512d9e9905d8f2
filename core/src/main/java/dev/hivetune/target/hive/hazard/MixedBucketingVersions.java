package dev.hivetune.target.hive.hazard;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hive 3 hashes each input of a shuffled join by the {@code bucketing_version} of its table, and so loses rows where
 * the two differ. A table from Hive 2 or from CREATE TABLE LIKE has version 1, and a script does not show that. A new
 * table and the result of a join have version 2. So a join of old tables is right, until one input becomes a copy or the
 * result of another join, or until it gets a second reducer.
 */
final class MixedBucketingVersions implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return change.mayRunOn(Target.HIVE3)
                        && (joinsACopy(change) || splitsOneShuffle(change) || leavesOneReducer(change))
                ? Optional.of(
                        "Hive 3 loses rows of a join whose inputs differ in bucketing_version, which this could bring about")
                : Optional.empty();
    }

    private static boolean joinsACopy(PlanChange change) {
        return !change.copiedColumns().isEmpty() && change.joins() > 0;
    }

    private static boolean leavesOneReducer(PlanChange change) {
        return Cluster.REDUCER_COUNT.stream().map(HiveSetting::key).anyMatch(change.changedSettings()::contains)
                && new Cluster(change.settings()).fixedReducers().orElse(0) == 1
                && change.joins() > 0;
    }

    /** Joins on one key run as one shuffle. A union of a join's result with a table has no version at all. */
    private static boolean splitsOneShuffle(PlanChange change) {
        if (change.editedJoins().isEmpty() || change.joins() < 2 || change.fusesBlocks()) {
            return false;
        }
        return change.addsUnion() || change.editedJoins().stream().anyMatch(join -> sharesItsKey(join, change));
    }

    private static boolean sharesItsKey(Relation.Join join, PlanChange change) {
        Lineage lineage = new Lineage(change.bindings());
        List<Expression> own = Conditions.ofOn(join);
        Set<Column> keys = own.stream()
                .flatMap(condition -> lineage.ingredients(condition).stream())
                .collect(toSet());
        return change.before().statement().relations().stream()
                .flatMap(relation -> relation instanceof Relation.Block block
                        ? Conditions.ofWhereAndOn(block).stream()
                        : Stream.empty())
                .filter(condition -> !own.contains(condition) && mayJoin(condition))
                .anyMatch(condition -> !Collections.disjoint(lineage.ingredients(condition), keys));
    }

    private static boolean mayJoin(Expression condition) {
        return condition.descendants().anyMatch(Expression.Subquery.class::isInstance)
                || condition.children().stream()
                                .filter(operand -> !Conditions.isConstant(operand))
                                .count()
                        > 1;
    }
}
