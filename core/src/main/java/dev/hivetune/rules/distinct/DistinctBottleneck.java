package dev.hivetune.rules.distinct;

import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Gain;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.distinct.layout.Aggregation;
import dev.hivetune.rules.distinct.layout.Layout;
import dev.hivetune.rules.distinct.layout.Pass;
import dev.hivetune.rules.distinct.layout.Strategy;
import dev.hivetune.rules.distinct.writing.BlockRewriter;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import java.util.ArrayList;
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
@Manual(what = """
        A query block with `count`, `sum` or `avg` over `DISTINCT` values that the target Hive does not spread
        by itself.
        """, why = """
        Hive sends every row of a group to one reducer, once for each distinct argument. With no `GROUP BY`,
        or one large group, that reducer does nearly all the work. Grouping by the distinct argument first
        lets all reducers share the rows, and leaves the last stage only counts to add.
        """, example = """
        Hive merges `GROUP BY site` over any grouping by `(site, …)` into one shuffle on `site`, which is the
        bottleneck again. The extra key `is_spread` prevents that without a `SET` that would leak into later
        statements. The real keys stay plain, so a filter on them in a `HAVING` or an outer query still
        reaches the table.

        | Strategy | What it does | Chosen by default |
        |---|---|---|
        | `flags` | Conditional distincts of one column, such as `count(distinct if(paid, visitor, null))`, share one grouping and get a flag each. | when two arguments share a column |
        | `grouping-sets` | One scan, with a grouping set for each argument. | for several arguments |
        | `dedup-first` | Groups by all arguments together. With several, `DISTINCT` stays, over fewer rows. | for one argument |
        | `union-all` | One scan for each argument, joined by `UNION ALL`. Works with `hive.map.aggr=false`. | with statistics, for several counts over a table that is cheap to read again |
        | `hybrid` | The first argument gets a scan of its own and the others share one. Put the one with most values first. | no |

        `--strategy distinct-bottleneck=NAME` forces one, also where Hive would spread the rows itself.

        The rewrite adds a stage. It gains little where groups are many and even, or where `flags` meets
        conditions that hardly any row satisfies. With [statistics](../statistics.md), small inputs, even
        groups and arguments with few values are left alone, and `dedup-first` or `hybrid` replaces the
        default where its estimate is clearly lower.

        Grouping sets leave each map task every copy of its rows. Separate scans give each copy tasks of its own on
        Tez, and are less work on MapReduce. They are chosen where the block reads a table directly, at 200 bytes on
        disk or less for each row that passes its filter, and on Tez only for two or more arguments with many values.
        """, safety = """
        NULL is never counted as a value, NULL groups stay, and empty input gives the same one row or none.
        Column names, labels and types stay: an `avg`, or a `sum` that may be of decimals, is taken from one
        more grouping set, not summed twice. Sums of doubles are added in another order, as they are in any
        two runs of Hive. Past 32 grouping keys, where Hive 2 is silently wrong, the sets are split over
        several scans.

        Grouping sets are told apart with `grouping()`, never by NULL. That function needs Hive 2.3 or newer;
        older versions refuse the query.

        Left alone as needless:

        - On Tez without `GROUP BY`: one distinct count (Hive 3 and 4), or several with no other aggregate.
        - One argument under `hive.groupby.skewindata=true`.
        - Arguments with few values (booleans, `tinyint`, partition keys), and input that is already
          deduplicated.
        - Without statistics, one argument under five or more grouping keys.

        Left alone as unsafe, with the reason. `check` reports these without `GROUP BY`, or where statistics
        show a large group:

        - `count(DISTINCT a, b)` beside another distinct count and no other aggregate that is read, on Tez.
          Hive 4 then counts rows with a NULL, and so does Hive 3 without `GROUP BY`. A correct rewrite would
          change the numbers. `check` reports it as an error.
        - Other aggregates than `count`, `sum`, `avg`, `min` and `max`, and functions of the user's own that
          may be aggregates.
        - A block with its own grouping sets, a `*`, `TRANSFORM`, a subquery after its `GROUP BY`, a
          correlation, or a `FROM` that it shares with other branches of a multi-insert.
        - A bare placeholder in the select list, `GROUP BY`, `HAVING` or `ORDER BY`. In `FROM` and `WHERE`,
          which move whole, it is fine.
        - `SELECT DISTINCT` beside `GROUP BY`, which Hive compiles only in some plans.
        - A subquery that is sorted by an aggregate, and an `avg(DISTINCT …)` that a strategy would leave in place.
          Hive 4 may not compile the first, and Hive 2 fails on the second in vectorized mode.
        - `GROUP BY 1`, unless `hive.groupby.position.alias=true` is set in the script or with `--hiveconf`.
        - Several scans of an input that may differ between them: `rand()`, `LIMIT`, a sample or a user's
          function.
        - The [hazards](../targets.md#hazards) of the target, such as floating-point keys.
        """)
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
        List<Finding> findings = new ArrayList<>();
        for (Relation.Block block : statement.blocks()) {
            if (Blocks.calls(block, Expression.Call::distinct)) {
                Aggregation.of(statement, block)
                        .ifPresent(aggregation -> findings.add(
                                finding(aggregation, statement.estimator(), forcedStrategy.map(Strategy::named))));
            }
        }
        return findings;
    }

    private static Finding finding(Aggregation aggregation, Estimator estimator, Optional<Strategy> forced) {
        Span span = aggregation.distinctMeasures().get(0).call().span();
        List<Target> faulty = HiveBehaviour.versionsThatCountTuplesWithNulls(aggregation);
        if (!faulty.isEmpty()) {
            return new Finding(
                    span,
                    Severity.ERROR,
                    "beside another distinct count, the rows with a NULL in count(DISTINCT a, b) are counted on "
                            + Target.titleOf(faulty) + " with Tez",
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
        Gain gain = Payoff.gain(aggregation, passes, load);
        if (forced.isEmpty()
                && gain.basis() instanceof Gain.Estimated estimate
                && !estimate.after().beats(estimate.before())) {
            return new Finding.Harmless("spreading the distinct values would not pay: "
                    + estimate.after().comparedWith(estimate.before()));
        }
        return strategy.misfit(aggregation)
                .or(() -> Obstacles.to(passes, aggregation))
                .<Finding.Advice>map(Finding.Withheld::new)
                .orElseGet(() -> new Finding.Rewrite(
                        new Extent.Block(aggregation.place(), aggregation.block()),
                        strategy.toString(),
                        () -> new BlockRewriter(aggregation, passes).edits(),
                        gain));
    }

    private static String bottleneck(Aggregation aggregation) {
        int copies = aggregation.distinctArguments().size();
        return (aggregation.keys().isEmpty() ? "one reducer gets every row" : "one reducer gets every row of a group")
                + (copies > 1
                        ? ", once for each of " + copies + " distinct arguments"
                        : " to find its distinct values");
    }
}
