package dev.hivetune.rules.distinct;

import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Load;
import dev.hivetune.cost.Volume;
import dev.hivetune.plan.Relation;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a block with distinct aggregates costs as written, and in each layout. */
record DistinctLoad(Aggregation aggregation, Estimator estimator, Volume input) {
    static Optional<DistinctLoad> of(Aggregation aggregation, Estimator estimator) {
        return estimator
                .volume(aggregation.block().from().orElseThrow())
                .map(input -> new DistinctLoad(aggregation, estimator, input));
    }

    /** One shuffle on the keys, with a copy of each row for each argument that the map side could not fold. */
    Load asWritten() {
        List<List<Term>> arguments = aggregation.distinctArguments();
        double shuffled = arguments.size()
                * afterMapSide(arguments.stream().flatMap(List::stream).toList());
        return Load.spread(input.rows(), mapTasks()).then(onKeys(shuffled));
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
        return Load.spread(input.rows() * groupings.size(), mapTasks())
                .then(Load.spread(shuffled, reducers()))
                .then(onKeys(stillDistinct));
    }

    boolean hasLargeGroup() {
        return input.rows() * largestGroupShare() >= Math.max(Load.NEGLIGIBLE_ROWS, 2 * input.rows() / reducers());
    }

    private Load onKeys(double rows) {
        return Load.skewed(rows, rows * largestGroupShare(), reducers());
    }

    /** A group is no larger than that of any one key. A key without statistics may put every row in one. */
    private double largestGroupShare() {
        Relation from = aggregation.block().from().orElseThrow();
        return aggregation.keys().stream()
                .flatMap(key -> key.meaning().column().stream())
                .flatMap(column -> estimator.valuesIn(from, column).stream())
                .mapToDouble(values -> Math.max(values.largestGroupShare(), 1.0 / Math.max(1, values.distinct())))
                .min()
                .orElse(1);
    }

    private double afterMapSide(List<Term> terms) {
        return HiveBehaviour.aggregatesOnMapSide(aggregation.settings())
                ? Math.min(input.rows(), groups(terms) * mapTasks())
                : input.rows();
    }

    private double groups(List<Term> terms) {
        return Math.min(
                input.rows(),
                estimator.combinations(Stream.concat(aggregation.keys().stream(), terms.stream())
                        .map(Term::syntax)
                        .toList()));
    }

    private double mapTasks() {
        return estimator.cluster().mapTasks(input.diskBytes());
    }

    private double reducers() {
        return (double) estimator.cluster().reduceTasks(input.bytes());
    }
}
