package dev.hivetune.rules.distinct;

import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Load;
import dev.hivetune.cost.Stage;
import dev.hivetune.cost.Volume;
import dev.hivetune.plan.Relation;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Pass;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a block with distinct aggregates costs as written, and in each layout. */
record DistinctLoad(Aggregation aggregation, Estimator estimator, Volume input) {
    private static final String SCAN = "scan";
    private static final String FIND_DISTINCT = "find each group's distinct values";
    private static final String DEDUPLICATE = "deduplicate";
    private static final String ADD_UP = "add up each group";

    /** Measured on Hive 4: reading this much text takes about as long as hashing, sorting and shuffling one row. */
    private static final double BYTES_READ_PER_ROW_GROUPED = 200;

    static Optional<DistinctLoad> of(Aggregation aggregation, Estimator estimator) {
        return estimator
                .volume(aggregation.block().from().orElseThrow())
                .map(input -> new DistinctLoad(aggregation, estimator, input));
    }

    /** One shuffle on the keys, with a copy of each row for each argument that the map side could not fold. */
    Load asWritten() {
        List<List<AggregationTerm>> arguments = aggregation.distinctArguments();
        double shuffled = arguments.size()
                * afterMapSide(arguments.stream().flatMap(List::stream).toList());
        return Load.of(Stage.spread(SCAN, input.rows(), mapTasks()), onKeys(FIND_DISTINCT, shuffled));
    }

    Load of(List<Pass> passes) {
        List<Pass.Grouping> groupings =
                passes.stream().flatMap(pass -> pass.groupings().stream()).toList();
        double shuffled = groupings.stream()
                .mapToDouble(grouping -> afterMapSide(grouping.terms()))
                .sum();
        double stillDistinct = passes.stream()
                .mapToDouble(pass -> pass.groupings().stream()
                        .mapToDouble(grouping -> pass.distinctsLeftIn(grouping) * groups(grouping.terms()))
                        .sum())
                .sum();
        int abreast = runSideBySide(passes) ? passes.size() : 1;
        return Load.of(
                Stage.spread(scanning(passes), input.rows() * groupings.size(), mapTasks() * abreast),
                Stage.spread(DEDUPLICATE, shuffled, reducers() * abreast),
                onKeys(stillDistinct > 0 ? FIND_DISTINCT : ADD_UP, stillDistinct));
    }

    /** The same stages where no statistics give their sizes. */
    static Gain.Assumed outline(Aggregation aggregation, List<Pass> passes, String assumption) {
        int copies = aggregation.distinctArguments().size();
        String gets = (aggregation.keys().isEmpty() ? "every row" : "every row of a group")
                + (copies > 1 ? ", " + copies + " times" : "");
        return new Gain.Assumed(
                assumption,
                List.of(Gain.Outline.even(SCAN), new Gain.Outline(FIND_DISTINCT, Gain.Share.LOPSIDED, gets)),
                List.of(
                        Gain.Outline.even(scanning(passes)),
                        Gain.Outline.even(DEDUPLICATE),
                        Payoff.keepsDistinct(passes)
                                ? new Gain.Outline(
                                        FIND_DISTINCT, Gain.Share.LOPSIDED, "every distinct combination in a group")
                                : new Gain.Outline(ADD_UP, Gain.Share.SLIGHT, "only partial counts")));
    }

    private static String scanning(List<Pass> passes) {
        int copies = passes.stream().mapToInt(pass -> pass.groupings().size()).sum();
        if (copies == passes.size()) {
            return copies == 1 ? SCAN : copies + " scans";
        }
        return SCAN + ", taking each row " + copies + " times";
    }

    /**
     * Whether a scan for each argument is worth its reading, in place of grouping sets. On MapReduce cheap reading is
     * enough, since its grouping sets are slow. On Tez the gain is that the scans run side by side, which takes two
     * arguments that the map side cannot fold.
     */
    boolean favoursSeparateScans() {
        long unfolded = aggregation.distinctArguments().stream()
                .filter(arguments -> afterMapSide(arguments) >= input.rows())
                .count();
        return isCheapToReadAgain() && (estimator.cluster().isMapReduce() || unfolded > 1);
    }

    private boolean isCheapToReadAgain() {
        return aggregation.block().from().orElseThrow() instanceof Relation.Scan
                && input.diskBytes() <= input.rows() * BYTES_READ_PER_ROW_GROUPED;
    }

    /**
     * Tez gives each branch tasks of its own, and does not share the scans of groupings that feed one union. That counts
     * only where it shortens the tasks.
     */
    private boolean runSideBySide(List<Pass> passes) {
        return !estimator.cluster().isMapReduce()
                && favoursSeparateScans()
                && passes.stream().allMatch(Pass::onlyCounts);
    }

    boolean hasLargeGroup() {
        return input.rows() * largestGroupShare()
                >= Math.max(Load.NEGLIGIBLE_ROWS, 2 * input.rows() / (double) reducers());
    }

    private Stage onKeys(String name, double rows) {
        return Stage.skewed(name, rows, rows * largestGroupShare(), reducers());
    }

    /** A group is no larger than that of any one key. A key without statistics may put every row in one. */
    private double largestGroupShare() {
        Relation from = aggregation.block().from().orElseThrow();
        return aggregation.keys().stream()
                .flatMap(key -> key.canonical().column().stream())
                .flatMap(column -> estimator.valuesIn(from, column).stream())
                .mapToDouble(values -> Math.max(values.largestGroupShare(), 1.0 / Math.max(1, values.distinct())))
                .min()
                .orElse(1);
    }

    private double afterMapSide(List<AggregationTerm> terms) {
        return HiveBehaviour.aggregatesOnMapSide(aggregation.settings())
                ? Math.min(input.rows(), groups(terms) * (double) mapTasks())
                : input.rows();
    }

    private double groups(List<AggregationTerm> terms) {
        return Math.min(
                input.rows(),
                estimator.combinations(Stream.concat(aggregation.keys().stream(), terms.stream())
                        .map(AggregationTerm::syntax)
                        .toList()));
    }

    private long mapTasks() {
        return estimator.cluster().mapTasks(input.diskBytes());
    }

    private long reducers() {
        return estimator.cluster().reduceTasks(input.bytes());
    }
}
