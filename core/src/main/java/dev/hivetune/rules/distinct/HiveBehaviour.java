package dev.hivetune.rules.distinct;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Measure;
import dev.hivetune.syntax.tree.Expression;
import java.util.List;
import java.util.Set;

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

    /** Hive's own grouping sets test only the set's number for a count of several arguments, not the arguments for NULL. */
    static List<Target> versionsThatCountTuplesWithNulls(Aggregation aggregation) {
        return isOnlyDistinctCounts(aggregation) && countsTuple(aggregation)
                ? versionsThatExpand(aggregation)
                : List.of();
    }

    /** The same fault shows once Hive has pruned the other aggregates, because no reader wants them. */
    static boolean mayCountTuplesWithNullsWhenPruned(Aggregation aggregation) {
        if (!countsTuple(aggregation)
                || aggregation.measures().stream()
                                .filter(HiveBehaviour::isDistinctCount)
                                .count()
                        < 2) {
            return false;
        }
        Set<AggregationTerm> required =
                aggregation.place().properties().required().resultExpressionsOf(aggregation.block()).stream()
                        .flatMap(Expression::descendants)
                        .map(aggregation::term)
                        .collect(toSet());
        return !versionsThatExpand(aggregation).isEmpty()
                && aggregation.measures().stream()
                        .allMatch(measure -> isDistinctCount(measure) || !required.contains(measure.term()));
    }

    /** Only Hive 4 does so under a GROUP BY. A view is held to the default settings of whoever will read it. */
    private static List<Target> versionsThatExpand(Aggregation aggregation) {
        return aggregation.settings().onEachVersion().stream()
                .filter(settings -> aggregation.keys().isEmpty() || settings.target() == Target.HIVE4)
                .filter(settings -> hasExpansionOn(settings)
                        || (aggregation.isInView() && hasExpansionOn(Settings.of(settings.target()))))
                .map(Settings::target)
                .toList();
    }

    private static boolean countsTuple(Aggregation aggregation) {
        return aggregation.measures().stream()
                .anyMatch(measure ->
                        isDistinctCount(measure) && measure.arguments().size() > 1);
    }

    private static boolean isDistinctCount(Measure measure) {
        return measure.isDistinct() && measure.isCount();
    }

    static boolean aggregatesOnMapSide(Settings settings) {
        return settings.isOn("hive.map.aggr", true) && !settings.isUndecided("hive.map.aggr");
    }

    private static boolean isOnlyDistinctCounts(Aggregation aggregation) {
        List<Measure> measures = aggregation.measures();
        return measures.size() > 1
                && measures.size() + aggregation.keys().size() <= MAX_EXPANDED_COLUMNS
                && measures.stream().allMatch(HiveBehaviour::isDistinctCount)
                && !Blocks.hasGroupingSets(aggregation.block());
    }

    private static boolean hasExpansionOn(Settings settings) {
        return !settings.engine().equals("mr")
                && settings.isOn("hive.cbo.enable", true)
                && settings.isOn("hive.optimize.distinct.rewrite", true);
    }
}
