package dev.hivetune.target.hive.hazard;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.plan.shape.AggregationTerm;
import dev.hivetune.plan.shape.Measure;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.target.Hazard;
import dev.hivetune.target.PlanChange;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * On Tez, Hive makes grouping sets of several distinct counts with no other aggregate. For a count of several arguments it
 * then tests only the set's number, not the arguments for NULL. It does so too once it has pruned the other aggregates.
 */
public final class TupleCountWithNulls implements Hazard {
    @Override
    public Optional<String> reasonAgainst(PlanChange change) {
        return (change.addsGrouping() || change.fusesBlocks())
                        // Rewriting one block can switch the cost-based planner on for all the others.
                        && change.before().statement().blocks().stream()
                                .flatMap(block -> Aggregation.of(change.before(), block).stream())
                                .anyMatch(TupleCountWithNulls::mayMiscountWhenPruned)
                ? Optional.of(
                        "where only its distinct counts are read, Hive on Tez counts the rows with a NULL in count(DISTINCT a, b), so a rewrite could change the numbers")
                : Optional.empty();
    }

    /** Those that are wrong on a block whatever reads it. */
    public static List<Target> versionsThatMiscount(Aggregation aggregation) {
        return hasTupleBesideCount(aggregation)
                        && aggregation.measures().stream().allMatch(TupleCountWithNulls::isDistinctCount)
                ? versionsThatExpand(aggregation)
                : List.of();
    }

    private static boolean mayMiscountWhenPruned(Aggregation aggregation) {
        if (!hasTupleBesideCount(aggregation)) {
            return false;
        }
        Set<AggregationTerm> required = aggregation.requiredTerms();
        return !versionsThatExpand(aggregation).isEmpty()
                && aggregation.measures().stream()
                        .allMatch(measure -> isDistinctCount(measure) || !required.contains(measure.term()));
    }

    private static boolean hasTupleBesideCount(Aggregation aggregation) {
        List<Measure> counts = aggregation.measures().stream()
                .filter(TupleCountWithNulls::isDistinctCount)
                .toList();
        return aggregation.sets().isPlain()
                && counts.size() > 1
                && counts.stream().anyMatch(count -> count.arguments().size() > 1);
    }

    /** Only Hive 4 does so under a GROUP BY. A view is held to the default settings of whoever will read it. */
    private static List<Target> versionsThatExpand(Aggregation aggregation) {
        boolean isInView = aggregation.statement().syntax() instanceof Statement.CreateView;
        return aggregation.settings().onEachVersion().stream()
                .filter(settings -> aggregation.keys().isEmpty() || settings.target() == Target.HIVE4)
                .filter(settings ->
                        hasExpansionOn(settings) || (isInView && hasExpansionOn(Settings.of(settings.target()))))
                .map(Settings::target)
                .toList();
    }

    private static boolean hasExpansionOn(Settings settings) {
        return !new Cluster(settings).isMapReduce()
                && settings.isOn(HiveSetting.COST_BASED_OPTIMIZER)
                && settings.isOn(HiveSetting.DISTINCT_REWRITE);
    }

    private static boolean isDistinctCount(Measure measure) {
        return measure.isDistinct() && measure.isCount();
    }
}
