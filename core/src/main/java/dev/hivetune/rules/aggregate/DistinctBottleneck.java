package dev.hivetune.rules.aggregate;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Target;
import dev.hivetune.cost.Cluster;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.shape.Aggregation;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.rules.aggregate.regroup.SharedValues;
import dev.hivetune.rules.aggregate.strategy.DedupFirst;
import dev.hivetune.rules.aggregate.strategy.FilterClause;
import dev.hivetune.rules.aggregate.strategy.Flags;
import dev.hivetune.rules.aggregate.strategy.Hybrid;
import dev.hivetune.rules.aggregate.strategy.RaiseSetLimit;
import dev.hivetune.rules.aggregate.strategy.ScanPerArgument;
import dev.hivetune.rules.aggregate.strategy.SetPerArgument;
import dev.hivetune.rules.aggregate.strategy.Spreading;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.target.hive.hazard.TupleCountWithNulls;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hive sends every row of a group to one reducer, once for each distinct aggregate and each grouping set. Grouping by the
 * distinct argument first spreads the rows over all reducers, and leaves the last one only small counts to add.
 */
@Manual(what = """
        A `count`, `sum` or `avg` of `DISTINCT` values that overloads one reducer, or makes Spark copy its rows.
        """, why = """
        Hive sends every row of a group to one reducer, once for each distinct argument. With no `GROUP BY`, one large
        group, or the grand total of a cube, that reducer does nearly all the work. Grouping by the distinct argument first lets
        all reducers share the rows, and leaves the last stage only counts to add.

        Under more than 30 grouping sets (`hive.new.job.grouping.set.cardinality`) Hive refuses a distinct aggregate. `check`
        reports that as an error, and the rewrite compiles.

        [Spark](../reference/targets.md#spark) has no such reducer, but copies each row for each distinct argument and each grouping set.
        There the rule covers conditional counts of one value, and cubes.
        """, example = """
        Hive merges `GROUP BY site` over any grouping by `(site, …)` into one shuffle on `site`, which is the bottleneck
        again. The extra key `is_spread` prevents that with no `SET`, and a later filter on the real keys still reaches
        the table.

        | Strategy | What it does | Under `CUBE`, `ROLLUP` or `GROUPING SETS` |
        |---|---|---|
        | `filter-clause` | Spark only: `count(DISTINCT visitor) FILTER (WHERE paid)`, with no subquery. | The sets stay. |
        | `dedup-first` | Groups by all arguments together. With several, `DISTINCT` stays, over fewer rows. | The sets and `DISTINCT` stay, over fewer rows. |
        | `flags` | Arguments that are one value or NULL, such as `visitor` and `if(paid, visitor, null)`, share one grouping and get a flag each. It sees through subqueries and unions. | As `grouping-sets`. |
        | `grouping-sets` | One scan, with a grouping set for each argument. | Each set gets the argument as one more key. [cube-of-raw-rows](cube-of-raw-rows.md) may then group the rows once before that. |
        | `union-all` | One scan for each argument, joined by `UNION ALL`. Works with `hive.map.aggr=false`. | Not used. |
        | `hybrid` | The first argument gets a scan of its own and the others share one. Put the one with most values first. | Not used. |
        | `more-sets` | | Only raises the limit on sets, for a query that Hive refuses and that no other strategy fits. |

        The [cost model](../reference/statistics.md) picks one, or none. `--strategy distinct-bottleneck=NAME` forces one, also where Hive
        would spread the rows itself.
        """, safety = """
        NULL is never counted as a value, NULL groups stay, and empty input gives the same one row or none. Column
        names, labels and types stay, and so do the values of `grouping()` and `grouping__id`. To keep its type, an
        `avg` or a `sum` of decimals may need one more grouping set. Sums of doubles are added in another order, as in
        any two runs. Past 32 grouping keys, where Hive 2 is silently wrong, the sets are split over several scans.
        Where a cube's rewrite has more than 30 sets, the limit is raised [for that statement](../reference/targets.md#settings).

        Grouping sets are told apart with `grouping()` and `grouping__id`, never by NULL. That needs Hive 2.3 or newer.

        Left alone as needless:

        - On Tez without `GROUP BY`: one distinct count (Hive 3 and 4), or several with no other aggregate.
        - One argument under `hive.groupby.skewindata=true`.
        - Arguments with few values (booleans, `tinyint`, partition keys), and input that is already deduplicated.
        - Groups that are many and even, by the statistics or by what the script shows of its keys.

        Left alone as unsafe, with the reason. `check` reports these where one reducer is sure to be overloaded:

        - `count(DISTINCT a, b)` beside another distinct count and no other aggregate that is read, on Tez. Hive 4 then counts rows
          with a NULL, and so does Hive 3 without `GROUP BY`. A correct rewrite would change the numbers. `check` reports it as an error.
        - Aggregates other than `count`, `sum`, `avg`, `min` and `max`, and a UDF that may be one.
        - A query with a `*`, `TRANSFORM`, a subquery after its `GROUP BY`, a correlated subquery, or the shared `FROM`
          of a multi-insert.
        - Grouping sets that repeat a key or a set.
        - An unquoted placeholder in the select list, `GROUP BY`, `HAVING` or `ORDER BY`.
        - An `avg(DISTINCT …)` that a strategy would leave in place, on which Hive 2 fails in vectorized mode.
        - `GROUP BY 1`, unless `hive.groupby.position.alias=true` is set in the script or with `--hiveconf`.
        - Several scans of an input that may differ between them: `rand()`, `LIMIT`, a sample or a UDF.
        - The [hazards](../reference/targets.md#hazards) of the target, such as floating-point keys.
        """)
public final class DistinctBottleneck implements QueryRule<Aggregation> {
    private static final List<Strategy<Aggregation>> STRATEGIES = List.of(
            new FilterClause(),
            new DedupFirst(),
            new Flags(),
            new Spreading(new SetPerArgument()),
            new Spreading(new ScanPerArgument()),
            new Spreading(new Hybrid()),
            new RaiseSetLimit());

    private static final List<Precondition<Aggregation>> PRECONDITIONS = Stream.concat(
                    Stream.of(
                            Precondition.<Aggregation>refusing(
                                    aggregation -> !Spreading.isDoneByEngine(aggregation)
                                            && !TupleCountWithNulls.versionsThatMiscount(aggregation)
                                                    .isEmpty(),
                                    "a rewrite would change the numbers; SET hive.optimize.distinct.rewrite=false corrects them"),
                            Precondition.<Aggregation>refusing(
                                    DistinctBottleneck::failsUnderSkewSetting,
                                    "Hive refuses several distinct arguments with hive.groupby.skewindata=true (error 10022); drop that setting")),
                    AggregateChecks.SPLITTING.stream())
            .toList();

    @Override
    public String name() {
        return "distinct-bottleneck";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.hasBlock(DistinctBottleneck::hasDistinctCall);
    }

    @Override
    public Shape<Aggregation> shape() {
        return statement -> Aggregation.in(statement.properties(), DistinctBottleneck::hasDistinctCall);
    }

    @Override
    public Optional<Fault> faultAt(Aggregation aggregation) {
        Optional<Span> first = aggregation.distinctMeasures().stream()
                .findFirst()
                .map(measure -> measure.call().span());
        return Spreading.isDoneByEngine(aggregation)
                ? first.flatMap(span -> copies(aggregation, span))
                : first.map(span -> fault(aggregation, span));
    }

    @Override
    public Optional<String> reasonToSkip(Aggregation aggregation) {
        return aggregation.readsDeduplicatedRows() && errorIn(aggregation).isEmpty()
                ? Optional.of("it already reads deduplicated rows")
                : Optional.empty();
    }

    @Override
    public List<Precondition<Aggregation>> preconditions() {
        return PRECONDITIONS;
    }

    @Override
    public List<Strategy<Aggregation>> rewriteStrategies() {
        return STRATEGIES;
    }

    /** A query that cannot be taken apart can still be made to compile. */
    @Override
    public Finding.Advice blocked(ScriptStatement statement, Aggregation aggregation, String reason) {
        return RaiseSetLimit.isNeededBy(aggregation)
                ? Proposal.of(statement, aggregation, List.of(new RaiseSetLimit()), Optional.empty())
                : QueryRule.super.blocked(statement, aggregation, reason);
    }

    private static boolean hasDistinctCall(Relation.Block block) {
        return Blocks.calls(block, Expression.Call::distinct);
    }

    /** Where no task gets a whole group, the fault is only in copies that a rewrite can spare. */
    private static Optional<Fault> copies(Aggregation aggregation, Span span) {
        long sets = aggregation.sets().count();
        int arguments = aggregation.distinctArguments().size();
        boolean sharesValues =
                arguments > 1 && !SharedValues.in(aggregation).flags().isEmpty();
        boolean usesFilters = aggregation.distinctMeasures().stream()
                .anyMatch(measure -> measure.call().filter().isPresent());
        List<String> causes = new ArrayList<>();
        if (sets > 1) {
            causes.add("each of " + sets + " grouping sets");
        }
        if (arguments > 1) {
            causes.add("each of " + arguments + " distinct arguments");
        }
        return (sets > 1 || sharesValues) && !usesFilters
                ? Optional.of(
                        new Fault(span, Severity.WARNING, "each row is copied for " + String.join(" and ", causes)))
                : Optional.empty();
    }

    private static boolean failsUnderSkewSetting(Aggregation aggregation) {
        return !Spreading.isDoneByEngine(aggregation)
                && new Cluster(aggregation.settings()).spreadsAtRandom()
                && aggregation.distinctArguments().size() > 1;
    }

    private static Fault fault(Aggregation aggregation, Span span) {
        int copies = aggregation.distinctArguments().size();
        return errorIn(aggregation)
                .map(error -> new Fault(span, Severity.ERROR, error))
                .orElseGet(() -> new Fault(
                        span,
                        Severity.WARNING,
                        (aggregation.sets().hasGrandTotal()
                                        ? "one reducer gets every row"
                                        : "one reducer gets every row of a group")
                                + (copies > 1
                                        ? ", once for each of " + copies + " distinct arguments"
                                        : " to find its distinct values")));
    }

    private static Optional<String> errorIn(Aggregation aggregation) {
        if (Spreading.isDoneByEngine(aggregation)) {
            return Optional.empty();
        }
        List<Target> faulty = TupleCountWithNulls.versionsThatMiscount(aggregation);
        if (!faulty.isEmpty()) {
            return Optional.of(
                    "beside another distinct count, the rows with a NULL in count(DISTINCT a, b) are counted on "
                            + Target.titleOf(faulty) + " with Tez");
        }
        long limit = aggregation.settings().number(HiveSetting.GROUPING_SET_CARDINALITY);
        return RaiseSetLimit.isNeededBy(aggregation)
                ? Optional.of(
                        "Hive refuses a distinct aggregate under more than %d grouping sets (error 10226, %s), and this query has %d"
                                .formatted(
                                        limit,
                                        HiveSetting.GROUPING_SET_CARDINALITY,
                                        aggregation.sets().count()))
                : Optional.empty();
    }
}
