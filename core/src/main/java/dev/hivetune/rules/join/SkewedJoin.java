package dev.hivetune.rules.join;

import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Load;
import dev.hivetune.plan.Column;
import dev.hivetune.plan.Determinism;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.plan.reading.Lineage;
import dev.hivetune.rewrite.Extent;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.script.BoundScript;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.FromItem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A shuffle sends all rows with one key to one reducer, and NULL counts as a key where an outer join keeps it. Only
 * statistics can show that, so without them nothing is rewritten.
 */
@Manual(what = """
        A shuffled join on one column in which NULL, or one value, has 500,000 rows or more and twice a
        reducer's even share. It needs [statistics](../statistics.md) from `--scan`.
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
        | `salt` | Copies the other side 2 to 16 times with `explode`, and adds `pmod(hash(k.cookie), 16) = m.join_salt`. With statistics from `--key-values`, only the heavy keys' partners are copied. | Inner joins, and one-sided joins whose heavy side is the one kept. |

        The first that fits and pays by the cost model is taken. `--strategy skewed-join=NAME` forces one.
        """, safety = """
        No strategy uses `rand()`: a retried task would deal its rows out differently, and rows would be lost
        or doubled. The hash is of a stored column in which no value has more than 5% of the rows. A made-up
        key matches nothing, because of the `IS NOT NULL` beside it. Out-of-date statistics cannot change the
        answer.

        Left alone, with the reason:

        - The [hazards](../targets.md#hazards) of the target: an anti join, a floating-point key, or salting
          beside a subquery, `INTERSECT` or `EXCEPT`.
        - `rand()`, `LIMIT`, a sample, a user's function or a bare placeholder in the join or its `WHERE`.
        - A partition column as the key. In the default partition, Hive takes it for NULL only where the pruner
          sees the test.
        - Salting under a `*`, or where the side to copy is one that the join keeps.

        Not detected: skew over several keys, on a computed key, under `USING`, or in the NULLs that an
        earlier outer join adds.
        """)
public final class SkewedJoin implements Rule {
    /** The busiest task of a join that is worth a finding does at least this many times an even share. */
    private static final double LEAST_IMBALANCE = 2;

    @Override
    public String name() {
        return "skewed-join";
    }

    @Override
    public List<String> strategies() {
        return List.of(NullBypass.NAME, NullSpread.NAME, Salting.NAME);
    }

    @Override
    public boolean needsStatistics() {
        return true;
    }

    @Override
    public List<Finding> inspect(BoundScript script, Optional<String> forcedStrategy) {
        List<Finding> findings = new ArrayList<>();
        Optional<Finding> unknown = Optional.empty();
        for (ScriptStatement statement : script.statements()) {
            if (JoinSite.occursIn(statement) && (unknown.isEmpty() || statement.hasStatistics())) {
                List<JoinSite> sites = JoinSite.in(statement).stream()
                        .filter(site -> site.keys().size() == 1
                                && site.join().syntax().kind() != FromItem.Join.Kind.LEFT_ANTI
                                && (forcedStrategy.isPresent() || isShuffled(site)))
                        .toList();
                unknown = unknown.or(() ->
                        sites.stream().filter(SkewedJoin::lacksScan).findFirst().map(SkewedJoin::withoutStatistics));
                sites.forEach(site -> finding(site, forcedStrategy).ifPresent(findings::add));
            }
        }
        unknown.ifPresent(finding -> findings.add(0, finding));
        return findings;
    }

    private static Optional<Finding> finding(JoinSite site, Optional<String> forcedStrategy) {
        return Skew.at(site)
                .filter(SkewedJoin::holdsUpTheJoin)
                .map(skew -> new Finding(
                        skew.key().of(skew.side()).span(),
                        Severity.WARNING,
                        skew.describe(),
                        advice(skew, forcedStrategy)));
    }

    /** A map join, if there is or can be one, has no reducer and is the better cure. */
    private static boolean isShuffled(JoinSite site) {
        return !(site.cluster().obeysMapJoinHint() && !site.hintedAliases().isEmpty())
                && MapJoin.at(site).stream()
                        .noneMatch(way -> way.broadcast().happensAlready()
                                || (way.isWorthAsking() && way.advice() instanceof Finding.Rewrite));
    }

    private static boolean holdsUpTheJoin(Skew skew) {
        double largest = skew.heavy().rows() * skew.share();
        return largest >= Load.NEGLIGIBLE_ROWS
                && largest * (double) skew.shuffle().reducers()
                        >= LEAST_IMBALANCE * skew.shuffle().rows();
    }

    private static Finding.Advice advice(Skew skew, Optional<String> forced) {
        Optional<String> obstacle = obstacleToAny(skew);
        if (obstacle.isPresent()) {
            return new Finding.Withheld(obstacle.get());
        }
        List<Remedy> fitting = Stream.<Remedy>of(new NullBypass(skew), new NullSpread(skew), new Salting(skew))
                .filter(remedy ->
                        forced.map(remedy.name()::equals).orElse((remedy instanceof Salting) != skew.isOfNulls()))
                .toList();
        // The first that pays. A bypass saves work as well, so it beats a spread even where it costs a second scan.
        Optional<Remedy> best = fitting.stream()
                .filter(remedy -> remedy.obstacle().isEmpty())
                .min(Comparator.comparing(remedy -> !remedy.load().beats(skew.load())));
        if (best.isEmpty()) {
            return new Finding.Withheld(
                    fitting.get(fitting.size() - 1).obstacle().orElseThrow());
        }
        Remedy remedy = best.get();
        if (forced.isEmpty() && !remedy.load().beats(skew.load())) {
            return new Finding.Withheld(
                    remedy.name() + " would not pay: " + remedy.load().comparedWith(skew.load()));
        }
        ScriptStatement statement = skew.site().statement();
        return new Finding.Rewrite(
                new Extent.Statements(List.of(statement)),
                remedy.name(),
                remedy::edits,
                Gain.estimated(remedy.effect(), skew.load(), remedy.load()));
    }

    private static Optional<String> obstacleToAny(Skew skew) {
        JoinSite site = skew.site();
        Determinism repeatability = new Determinism(site.statement().functions());
        Optional<String> doubt = repeatability
                .doubtAbout(site.join())
                .or(() -> site.select().where().flatMap(where -> repeatability.doubtAbout(where.expression())))
                .or(() -> site.block().expressions().stream()
                        .flatMap(Expression::descendants)
                        .filter(Expression.Placeholder.class::isInstance)
                        .findFirst()
                        .flatMap(repeatability::doubtAbout));
        if (doubt.isPresent()) {
            return Optional.of("it depends on " + doubt.get() + ", which cannot safely be moved or repeated");
        }
        if (joinsOnPartitionKey(site)) {
            return Optional.of("its key is a partition column, which in the default partition is NULL to some tests and"
                    + " text to others, so a rewrite could change the result");
        }
        return site.bindings().problems().stream().findFirst().map(Problem::message);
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
                new Finding.Harmless("whether a join has a small side or a heavy key takes statistics, here from "
                        + Estimator.commandFor(site.join(), true)));
    }
}
