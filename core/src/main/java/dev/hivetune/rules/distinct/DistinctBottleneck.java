package dev.hivetune.rules.distinct;

import dev.hivetune.cost.Estimator;
import dev.hivetune.rules.Extent;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.Severity;
import dev.hivetune.rules.StatementRule;
import dev.hivetune.syntax.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Hive sends every row of a group to one reducer, once for each distinct aggregate. Grouping by the distinct argument
 * first spreads the rows over all reducers, and leaves the last one only small counts to add.
 *
 * <pre>
 * SELECT k, count(*), count(DISTINCT x)        SELECT k, sum(row_count), count(x)
 * FROM t                                  →    FROM (SELECT k, x, count(*) AS row_count FROM t GROUP BY k, x) d
 * GROUP BY k                                   GROUP BY k
 * </pre>
 *
 * The inner query has one row for each value of x in each group, NULL included. So every group survives, and the outer
 * {@code count(x)} skips the NULL just as {@code count(DISTINCT x)} did. With no GROUP BY and no input, the outer query
 * still yields its one row, in which counts are made 0.
 */
public final class DistinctBottleneck implements StatementRule {
    @Override
    public String name() {
        return "distinct-bottleneck";
    }

    @Override
    public List<String> strategies() {
        return Arrays.stream(Strategy.values()).map(Strategy::toString).toList();
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        Estimator estimator = new Estimator(statement.bound(), statement.statistics());
        return statement.bound().blocks().stream()
                .flatMap(block -> Aggregation.of(statement.bound(), block).stream())
                .map(aggregation -> finding(aggregation, estimator, forcedStrategy.map(Strategy::named)))
                .toList();
    }

    private static Finding finding(Aggregation aggregation, Estimator estimator, Optional<Strategy> forced) {
        Span span = aggregation.distinctMeasures().get(0).call().span();
        if (HiveBehaviour.countsTuplesWithNulls(aggregation)) {
            return new Finding(
                    span,
                    Severity.ERROR,
                    "beside another distinct count, Hive on Tez counts the rows with a NULL in count(DISTINCT a, b)",
                    new Finding.Withheld(
                            "a rewrite would change the numbers; SET hive.optimize.distinct.rewrite=false corrects them"));
        }
        return new Finding(span, Severity.WARNING, bottleneck(aggregation), advice(aggregation, estimator, forced));
    }

    private static Finding.Advice advice(Aggregation aggregation, Estimator estimator, Optional<Strategy> forced) {
        Optional<String> harmless = Payoff.alreadyDeduplicated(aggregation)
                .or(() -> forced.isPresent() ? Optional.empty() : Payoff.reasonNotToBother(aggregation));
        if (harmless.isPresent()) {
            return new Finding.Harmless(harmless.get());
        }
        Optional<DistinctLoad> load = DistinctLoad.of(aggregation, estimator);
        Optional<String> obstacle = Obstacles.toAnyRewrite(aggregation);
        if (obstacle.isPresent()) {
            // With no rewrite to offer, it is worth a finding only where a reducer is known to be overloaded.
            return load.map(DistinctLoad::hasLargeGroup)
                            .orElse(aggregation.keys().isEmpty())
                    ? new Finding.Withheld(obstacle.get())
                    : new Finding.Harmless(obstacle.get());
        }
        if (forced.isEmpty() && load.isEmpty() && Payoff.hasManyKeys(aggregation)) {
            return new Finding.Harmless("so many grouping keys usually spread the rows already; "
                    + Estimator.commandFor(aggregation.block(), true) + " would tell");
        }
        Strategy strategy = forced.orElseGet(() -> Payoff.bestStrategy(aggregation, load));
        List<Pass> passes = new Layout(aggregation).passes(strategy);
        String estimate = load.map(known -> known.of(passes).comparedWith(known.asWritten()))
                .orElseGet(() -> "tables are taken to be big; " + Estimator.commandFor(aggregation.block(), true)
                        + " would give an estimate");
        if (forced.isEmpty()
                && load.filter(known -> !known.of(passes).beats(known.asWritten()))
                        .isPresent()) {
            return new Finding.Harmless("spreading the distinct values would not pay: " + estimate);
        }
        return strategy.misfit(aggregation)
                .or(() -> Obstacles.to(passes, aggregation))
                .<Finding.Advice>map(Finding.Withheld::new)
                .orElseGet(() -> new Finding.Rewrite(
                        new Extent.Block(aggregation.statement(), aggregation.block()),
                        strategy.toString(),
                        new BlockRewriter(aggregation, passes).edits(),
                        Payoff.describe(passes) + "; " + estimate));
    }

    private static String bottleneck(Aggregation aggregation) {
        int copies = aggregation.distinctArguments().size();
        return (aggregation.keys().isEmpty() ? "one reducer gets every row" : "one reducer gets every row of a group")
                + (copies > 1
                        ? ", once for each of " + copies + " distinct arguments"
                        : " to find its distinct values");
    }
}
