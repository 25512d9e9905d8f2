package dev.hivetune.rules.join.shuffle;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.cost.Estimator;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Precondition;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.QueryRule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.Shape;
import dev.hivetune.rewrite.Strategy;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import dev.hivetune.target.spark.SparkOptimizer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A shuffle sends all rows with one key to one reducer, and NULL counts as a key where an outer join keeps it. Only
 * statistics can show that, so without them nothing is rewritten.
 */
@Manual(what = """
        A shuffled join on one column in which NULL, or one value, has 500,000 rows or more and twice a
        reducer's even share. It needs [statistics](../reference/statistics.md) from `--scan`.
        """, why = """
        All rows with one key go to one reducer, and the job waits for it. An inner join drops NULL keys
        before the shuffle; an outer join sends them all to one place. `hive.optimize.skewjoin` skips outer
        joins and does nothing on Tez. Where a map join is possible,
        [shuffled-small-table](shuffled-small-table.md) takes precedence.
        """, example = """
        | Strategy | What it does | Fits |
        |---|---|---|
        | `bypass-nulls` | The above. The subquery takes the outer table's alias, so result labels stay. | A `FROM` clause that is one left or right join from a table, with a `WHERE` on that table alone. |
        | `spread-nulls` | `ON coalesce(k.member, cast(hash(k.cookie) AS string)) = m.id AND k.member IS NOT NULL` | Any outer join, full ones too, on a string, `int` or `bigint`. |
        | `salt` | Copies the other side 2 to 16 times with `explode`, and adds `pmod(hash(k.cookie), 16) = m.join_salt`. With statistics from `--key-values`, only the rows that match the frequent keys are copied. | Inner joins, and left or right joins that keep the skewed side. |

        The [cost model](../reference/statistics.md) picks among those that fit. A `*` is spelled out where it would show a new column. `--strategy skewed-join=NAME` forces one.
        """, safety = """
        No strategy uses `rand()`: a retried task would distribute its rows differently, and rows would be lost or
        doubled. The hash is of a stored column in which no value has more than 5% of the rows. A made-up key matches
        nothing, because of the `IS NOT NULL` beside it. Out-of-date statistics cannot change the answer.

        Left alone, with the reason:

        - The [hazards](../reference/targets.md#hazards) of the target: an anti join, a floating-point key, or salting
          beside a subquery, `INTERSECT` or `EXCEPT`.
        - `rand()`, `LIMIT`, a sample, a UDF or an unquoted placeholder in the join or its `WHERE`.
        - A partition column as the key. Hive treats the default partition as NULL only in conditions that prune
          partitions.
        - Salting where the side to copy is one that the join keeps.

        Not detected: skew over several keys, on a computed key, under `USING`, or in the NULLs that an
        earlier outer join adds.
        """)
public final class SkewedJoin implements QueryRule<Skew> {
    private static final List<Strategy<Skew>> STRATEGIES = List.of(
            new NullBypass(), new NullSpread(), new Salting(2), new Salting(4), new Salting(8), new Salting(16));

    private static final List<Precondition<Skew>> PRECONDITIONS = List.of(
            SkewedJoin::unrepeatablePart,
            Precondition.refusing(
                    skew -> joinsOnPartitionKey(skew.site()),
                    "its key is a partition column, whose value in __HIVE_DEFAULT_PARTITION__ is NULL in some conditions and text in others, so a rewrite could change the result"),
            skew -> skew.site().bindings().problems().stream().findFirst().map(Problem::message));

    @Override
    public String name() {
        return "skewed-join";
    }

    @Override
    public Set<EngineFamily> engines() {
        return EnumSet.allOf(EngineFamily.class);
    }

    @Override
    public Shape<Skew> shape() {
        return statement ->
                joinsOnOneKey(statement).flatMap(site -> Skew.at(site).stream()).toList();
    }

    @Override
    public Optional<Fault> faultAt(Skew skew) {
        return skew.holdsUpTheJoin()
                ? Optional.of(new Fault(skew.heavyKey().span(), Severity.WARNING, skew.describe()))
                : Optional.empty();
    }

    @Override
    public List<Precondition<Skew>> preconditions() {
        return PRECONDITIONS;
    }

    @Override
    public List<Strategy<Skew>> rewriteStrategies() {
        return STRATEGIES;
    }

    @Override
    public boolean needsStatistics() {
        return true;
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        Predicate<JoinSite> isWanted = site -> forcedStrategy.isPresent() || isShuffled(site);
        Stream<Finding> unknown = script.statements().stream()
                .flatMap(SkewedJoin::joinsOnOneKey)
                .filter(isWanted.and(SkewedJoin::lacksScan))
                .limit(1)
                .map(SkewedJoin::withoutStatistics);
        Stream<Finding> skewed = script.statements().stream()
                .filter(ScriptStatement::hasStatistics)
                .flatMap(statement -> shape().in(statement).stream())
                .filter(skew -> isWanted.test(skew.site()))
                .flatMap(skew -> inspect(skew.site().statement(), skew, forcedStrategy).stream());
        return Stream.concat(unknown, skewed).toList();
    }

    private static Stream<JoinSite> joinsOnOneKey(ScriptStatement statement) {
        return statement.runsJoin()
                ? JoinSite.in(statement).stream()
                        .filter(site ->
                                site.keys().size() == 1 && site.join().syntax().kind() != FromItem.Join.Kind.LEFT_ANTI)
                : Stream.empty();
    }

    /** A map join, if there is or can be one, has no reducer and is the better cure. */
    private static boolean isShuffled(JoinSite site) {
        if (site.statement().settings().target().isSpark()) {
            return isShuffledWhole(site);
        }
        return !(site.cluster().obeysMapJoinHint() && !site.hintedAliases().isEmpty())
                && MapJoin.at(site).stream()
                        .noneMatch(way -> way.broadcast().happensAlready()
                                || (way.isWorthAsking() && way.advice() instanceof Proposal));
    }

    /** Whether Spark neither broadcasts a side nor splits the heavy side's partitions. */
    private static boolean isShuffledWhole(JoinSite site) {
        SparkOptimizer spark = new SparkOptimizer(site.statement().settings());
        List<JoinSide> heavy = Skew.at(site).map(skew -> List.of(skew.side())).orElse(List.of(JoinSide.values()));
        return heavy.stream().noneMatch(side -> spark.splitsSkew(site.join(), side))
                && !SparkOptimizer.asksForBroadcast(site.select())
                && Arrays.stream(JoinSide.values())
                        .noneMatch(side -> side.canBeCopied(site.join())
                                && site.estimator()
                                        .volume(side.of(site.join()))
                                        .filter(spark::broadcasts)
                                        .isPresent());
    }

    private static Optional<String> unrepeatablePart(Skew skew) {
        JoinSite site = skew.site();
        Determinism determinism = new Determinism(site.statement().functions());
        return determinism
                .whyNondeterministic(site.join())
                .or(() -> site.select().where().flatMap(where -> determinism.whyNondeterministic(where.expression())))
                .or(() -> site.block().expressions().stream()
                        .flatMap(Expression::descendants)
                        .filter(Expression.Placeholder.class::isInstance)
                        .findFirst()
                        .flatMap(determinism::whyNondeterministic))
                .map(doubt -> "it depends on " + doubt + ", which cannot safely be moved or repeated");
    }

    private static boolean joinsOnPartitionKey(JoinSite site) {
        return new Lineage(site.bindings())
                .ingredients(site.keys().get(0).conjunct()).stream().anyMatch(Column::isPartitionKey);
    }

    private static boolean lacksScan(JoinSite site) {
        return site.lacksStatistics()
                || Arrays.stream(JoinSide.values())
                        .flatMap(side -> site
                                .estimator()
                                .usage()
                                .stored(site.keys().get(0).of(side))
                                .stream())
                        .anyMatch(column -> site.estimator().values(column).isEmpty());
    }

    /** Said once for a script, however many joins it has. */
    private static Finding withoutStatistics(JoinSite site) {
        return new Finding(
                site.keys().get(0).conjunct().span(),
                Severity.WARNING,
                "a join's keys may be skewed",
                new Finding.Harmless(
                        "only statistics can show whether a join has a small side or a skewed key, here from "
                                + Estimator.commandFor(site.join(), true)));
    }
}
