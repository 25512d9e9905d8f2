package dev.hivetune.rules.distinct;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Load;
import dev.hivetune.plan.Bindings;
import dev.hivetune.plan.CanonicalExpression;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.DeclaredTypes;
import dev.hivetune.plan.Origin;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.AggregationTerm;
import dev.hivetune.rules.distinct.layout.Conditional;
import dev.hivetune.rules.distinct.layout.Layout;
import dev.hivetune.rules.distinct.layout.Pass;
import dev.hivetune.rules.distinct.layout.Strategy;
import dev.hivetune.syntax.tree.Expression;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Whether a rewrite pays, and which one pays most. With no statistics, tables are taken to be big. */
final class Payoff {
    private static final Set<String> TINY_TYPES = Set.of("boolean", "tinyint");

    private static final int MANY_KEYS = 5;

    private Payoff() {}

    /** One more shuffle is then no safe bet, unless it saves copying each row for several arguments. */
    static boolean hasManyKeys(Aggregation aggregation) {
        return aggregation.keys().size() >= MANY_KEYS
                && aggregation.distinctArguments().size() == 1;
    }

    static Optional<String> reasonNotToBother(Aggregation aggregation) {
        String hive = aggregation.settings().target().assumed().title();
        if (HiveBehaviour.expandsToGroupingSets(aggregation)) {
            return Optional.of(
                    hive + " on Tez already spreads several distinct counts when there is no other aggregate");
        }
        if (HiveBehaviour.splitsSingleCount(aggregation)) {
            return Optional.of(hive + " on Tez already spreads a single distinct count without GROUP BY");
        }
        if (new Cluster(aggregation.settings()).spreadsAtRandom()
                && aggregation.distinctArguments().size() == 1) {
            return Optional.of("hive.groupby.skewindata already spreads it");
        }
        if (aggregation.distinctArguments().stream()
                .flatMap(List::stream)
                .allMatch(term -> hasFewValues(term, aggregation))) {
            return Optional.of("its distinct arguments have so few values that the map side leaves little to shuffle");
        }
        return Optional.empty();
    }

    /** The block reads a query that is grouped by nothing but the block's own keys and distinct arguments. */
    static Optional<String> alreadyDeduplicated(Aggregation aggregation) {
        if (!(aggregation.block().from().orElseThrow() instanceof Relation.Nested nested
                && nested.query() instanceof Relation.Block inner)) {
            return Optional.empty();
        }
        Bindings bindings = aggregation.bindings();
        Set<CanonicalExpression> read = Stream.concat(
                        aggregation.keys().stream(),
                        aggregation.distinctArguments().stream().flatMap(List::stream))
                .flatMap(term -> term.canonical().column().stream())
                .flatMap(column -> definitionOf(column).stream())
                .flatMap(Expression::descendants)
                .map(bindings::canonical)
                .collect(toSet());
        List<Expression> grouped = Blocks.distinctBy(inner);
        return !grouped.isEmpty() && grouped.stream().map(bindings::canonical).allMatch(read::contains)
                ? Optional.of("it already reads deduplicated rows")
                : Optional.empty();
    }

    /** With statistics, another strategy replaces the usual one where it is clearly cheaper. */
    static Strategy bestStrategy(Aggregation aggregation, Optional<DistinctLoad> load) {
        Strategy usual = usualStrategy(aggregation, load);
        return load.flatMap(known -> clearlyCheaper(usual, known)).orElse(usual);
    }

    private static Optional<Strategy> clearlyCheaper(Strategy usual, DistinctLoad load) {
        Aggregation aggregation = load.aggregation();
        Layout layout = new Layout(aggregation);
        Load usualLoad = load.of(layout.passes(usual));
        Map<Strategy, Load> loads = new EnumMap<>(Strategy.class);
        for (Strategy other : List.of(Strategy.DEDUP_FIRST, Strategy.HYBRID)) {
            List<Pass> passes = layout.passes(other);
            if (other.misfit(aggregation).isEmpty()
                    && Obstacles.to(passes, aggregation).isEmpty()) {
                loads.put(other, load.of(passes));
            }
        }
        return loads.entrySet().stream()
                .filter(other -> other.getValue().beats(usualLoad))
                .min(Comparator.comparingDouble(other -> other.getValue().busiest()))
                .map(Map.Entry::getKey);
    }

    /** The strategy that copies each row least often, and leaves no DISTINCT for a single reducer. */
    private static Strategy usualStrategy(Aggregation aggregation, Optional<DistinctLoad> load) {
        if (!Conditional.sharingABase(aggregation).isEmpty()) {
            return Strategy.FLAGS;
        }
        if (aggregation.distinctArguments().size() == 1) {
            return Strategy.DEDUP_FIRST;
        }
        boolean scansApart = load.filter(DistinctLoad::favoursSeparateScans).isPresent() && canScanApart(aggregation);
        return scansApart ? Strategy.UNION_ALL : Strategy.GROUPING_SETS;
    }

    private static boolean canScanApart(Aggregation aggregation) {
        List<Pass> apart = new Layout(aggregation).passes(Strategy.UNION_ALL);
        return apart.stream().allMatch(Pass::onlyCounts)
                && Obstacles.to(apart, aggregation).isEmpty();
    }

    static Gain gain(Aggregation aggregation, List<Pass> passes, Optional<DistinctLoad> load) {
        return load.map(known -> Gain.estimated(describe(passes), known.asWritten(), known.of(passes)))
                .orElseGet(() -> new Gain(
                        describe(passes),
                        DistinctLoad.outline(
                                aggregation,
                                passes,
                                "tables are taken to be big; " + Estimator.commandFor(aggregation.block(), true)
                                        + " would give an estimate")));
    }

    static boolean keepsDistinct(List<Pass> passes) {
        return passes.stream()
                .anyMatch(pass -> pass.groupings().stream().anyMatch(grouping -> pass.distinctsLeftIn(grouping) > 0));
    }

    private static String describe(List<Pass> passes) {
        long copies = passes.stream()
                .flatMap(pass -> pass.groupings().stream())
                .filter(grouping -> !grouping.isTotals())
                .count();
        return "all reducers share the rows (" + counted(passes.size(), "scan", "scans") + ", "
                + counted(Math.max(1, copies), "copy", "copies") + " of each)"
                + (keepsDistinct(passes)
                        ? ", but one still gets every distinct combination in a group"
                        : ", and the last stage only adds up counts");
    }

    private static String counted(long count, String one, String many) {
        return count + " " + (count == 1 ? one : many);
    }

    private static Optional<Expression> definitionOf(Column column) {
        return column.origin() instanceof Origin.Passed passed
                        && passed.from().size() == 1
                        && passed.from().get(0).origin() instanceof Origin.Computed computed
                ? Optional.of(computed.expression())
                : Optional.empty();
    }

    private static boolean hasFewValues(AggregationTerm term, Aggregation aggregation) {
        return term.isLiteral()
                || aggregation.keys().contains(term)
                || term.canonical().column().filter(Column::isPartitionKey).isPresent()
                || new DeclaredTypes(aggregation.bindings())
                        .of(term.syntax())
                        .filter(TINY_TYPES::contains)
                        .isPresent();
    }
}
