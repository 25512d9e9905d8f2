package dev.hivetune.rules.distinct;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.Conditions;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.Measure;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.List;

/** What each Hive does with distinct aggregates by itself, read from its optimizer and confirmed with EXPLAIN. */
final class HiveBehaviour {
    /** Hive numbers its own grouping sets with the bits of a BIGINT. */
    private static final int MAX_EXPANDED_COLUMNS = 63;

    private HiveBehaviour() {}

    /**
     * {@code HiveExpandDistinctAggregatesRule}: several distinct counts, and no other aggregate, become grouping sets.
     * Only Hive 4 does so under a GROUP BY, and by default it then merges the two shuffles again.
     */
    static boolean expandsToGroupingSets(Aggregation aggregation) {
        return isOnlyDistinctCounts(aggregation)
                && hasExpansionOn(aggregation.settings())
                && (aggregation.keys().isEmpty()
                        || (aggregation.settings().target().assumed() == Target.HIVE4
                                && !aggregation.settings().isOn("hive.optimize.reducededuplication", true)));
    }

    /** {@code CountDistinctRewriteProc}: one distinct count of one argument over the whole input gets a stage more. */
    static boolean splitsSingleCount(Aggregation aggregation) {
        Settings settings = aggregation.settings();
        List<Measure> distinct = aggregation.measures().stream()
                .filter(measure -> measure.call().distinct())
                .toList();
        return settings.target() != Target.HIVE2
                && settings.engine().equals("tez")
                && settings.isOn("hive.optimize.countdistinct", true)
                && aggregatesOnMapSide(settings)
                && aggregation.keys().isEmpty()
                && distinct.size() == 1
                && distinct.get(0).isCount()
                && distinct.get(0).arguments().size() == 1;
    }

    /**
     * Hive's own grouping sets test only the set's number for a count of several arguments, not the arguments for NULL.
     * Hive 3 is held to Hive 4's fault, and a view to the default settings of whoever will read it.
     */
    static boolean countsTuplesWithNulls(Aggregation aggregation) {
        Target target = aggregation.settings().target();
        boolean expands = hasExpansionOn(aggregation.settings())
                || (aggregation.isInView() && hasExpansionOn(Settings.of(target)));
        return expands
                && isOnlyDistinctCounts(aggregation)
                && (aggregation.keys().isEmpty() || target != Target.HIVE2)
                && aggregation.measures().stream()
                        .anyMatch(measure -> measure.arguments().size() > 1);
    }

    /** Hive 4 makes an anti join of {@code LEFT JOIN … IS NULL} if no right column is used, and loses NULL keys. */
    static boolean mayMakeAntiJoin(Aggregation aggregation) {
        return new Cluster(aggregation.settings()).mayMakeAntiJoins()
                && aggregation.block().descendants().stream()
                        .anyMatch(relation -> relation instanceof Relation.Join join
                                && join.syntax().kind() == FromItem.Join.Kind.LEFT)
                && Conditions.ofEveryWhere(aggregation.block())
                        .flatMap(Expression::descendants)
                        .anyMatch(part -> Conditions.testedForNull(part).isPresent());
    }

    static boolean aggregatesOnMapSide(Settings settings) {
        return settings.isOn("hive.map.aggr", true) && !settings.isUndecided("hive.map.aggr");
    }

    private static boolean isOnlyDistinctCounts(Aggregation aggregation) {
        List<Measure> measures = aggregation.measures();
        return measures.size() > 1
                && measures.size() + aggregation.keys().size() <= MAX_EXPANDED_COLUMNS
                && measures.stream().allMatch(measure -> measure.isDistinct() && measure.isCount())
                && !Blocks.hasGroupingSets(aggregation.block());
    }

    private static boolean hasExpansionOn(Settings settings) {
        return !settings.engine().equals("mr")
                && settings.isOn("hive.cbo.enable", true)
                && settings.isOn("hive.optimize.distinct.rewrite", true);
    }
}
