package dev.hivetune.rules.spark;

import dev.hivetune.catalog.EngineFamily;
import dev.hivetune.catalog.Settings;
import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Broadcast;
import dev.hivetune.dialect.SparkSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.Blocks;
import dev.hivetune.plan.reading.FromClause;
import dev.hivetune.rewrite.BlockRule;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Name;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** With broadcasts off, a big table is shuffled and sorted only to meet one that every task could hold. */
@Manual(what = """
        A join of a big table with a small one while `spark.sql.autoBroadcastJoinThreshold` is negative. It needs
        [statistics](../reference/statistics.md); sizes without `--scan` will do.
        """, why = """
        Broadcasts are often switched off for a whole job because one of them once ran out of memory. Every join then
        shuffles and sorts both sides. A `BROADCAST` hint still works, and concerns only the table that it names.
        """, safety = """
        Nothing is rewritten, since someone switched them off for a reason. A side counts as small within Spark's default
        limit of 10 MB, if the other is past it and has ten times the rows. Not reported: a `SELECT` with a join hint, the
        side that an outer join keeps, and a session that sets `spark.sql.adaptive.autoBroadcastJoinThreshold`.
        """)
public final class DisabledBroadcast implements BlockRule {
    private static final Pattern JOIN_HINT = Pattern.compile("(?i)\\b(?:mapjoin|broadcast|merge|shuffle_)");

    @Override
    public String name() {
        return "disabled-broadcast";
    }

    @Override
    public Set<EngineFamily> engines() {
        return Set.of(EngineFamily.SPARK);
    }

    @Override
    public boolean mayConcern(ScriptStatement statement, Relation.Block block) {
        return Blocks.hasJoin(block)
                && areOff(statement.settings())
                && statement.runsQuery()
                && statement.hasStatistics()
                && block.syntax()
                        .projection()
                        .hint()
                        .filter(hint -> JOIN_HINT.matcher(hint.text()).find())
                        .isEmpty();
    }

    @Override
    public Stream<Finding> inspect(ScriptStatement statement, Relation.Block block) {
        return FromClause.joins(block).stream()
                // Without a condition, Spark broadcasts a side or multiplies the two, and shuffles neither.
                .filter(join ->
                        join.syntax().on().isPresent() || !join.syntax().using().isEmpty())
                .flatMap(join -> Broadcast.waysOf(join, statement.estimator()).stream()
                        .filter(way -> wouldHappen(way.broadcast()))
                        .flatMap(way ->
                                FromClause.alias(way.side().of(join)).map(name -> finding(join, way, name)).stream())
                        .limit(1));
    }

    private static boolean areOff(Settings settings) {
        return settings.get(SparkSetting.BROADCAST_LIMIT)
                        .filter(value -> value.startsWith("-"))
                        .isPresent()
                && settings.get(SparkSetting.ADAPTIVE_BROADCAST_LIMIT)
                        .filter(value -> !value.startsWith("-"))
                        .isEmpty();
    }

    private static boolean wouldHappen(Broadcast broadcast) {
        return broadcast.pays()
                && broadcast.small().bytes() <= SparkSetting.BROADCAST_BYTES
                && broadcast.big().bytes() > SparkSetting.BROADCAST_BYTES;
    }

    private static Finding finding(Relation.Join join, Broadcast.Way way, Name name) {
        return Finding.warning(
                way.side().spanIn(join),
                "%s has about %s rows against %s, but broadcasts are switched off, so both sides are shuffled"
                        .formatted(
                                name.text(),
                                Amounts.rows(way.broadcast().small().rows()),
                                Amounts.rows(way.broadcast().big().rows())),
                "add /*+ BROADCAST(" + name.text() + ") */ to this SELECT");
    }
}
