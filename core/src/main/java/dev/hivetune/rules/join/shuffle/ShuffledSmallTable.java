package dev.hivetune.rules.join.shuffle;

import dev.hivetune.cost.Estimator;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.script.ScriptStatement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A big table is sorted and sent to reducers only to meet a small one, which every task could hold in memory.
 *
 * <pre>
 * SET hive.auto.convert.join=false;        SET hive.auto.convert.join=false;
 *                                          SET hive.auto.convert.join=true;
 * SELECT … FROM big JOIN small …;     →    SELECT … FROM big JOIN small …;
 *                                          SET hive.auto.convert.join=false;
 * </pre>
 *
 * The query stays as it is, and Hive still checks the table's size when it plans the join.
 */
@Manual(what = """
        A join that shuffles a big table to meet one that would fit in each task's memory. It needs
        [statistics](../reference/statistics.md); sizes without `--scan` will do.
        """, why = """
        A shuffle sorts and moves every row of both sides, and sends all rows of a frequent key to one
        reducer. A map join loads the small side into a hash table and joins as it reads. Hive chooses one by
        itself only if `hive.auto.convert.join` is on and the table is within a limit. The `MAPJOIN` hint does
        [nothing](ignored-hint.md).
        """, example = """
        For a table past the limit, joined to 500,000 rows or more, the limit is raised for that statement:

        | Engine | Setting | Hive compares it with | New value |
        |---|---|---|---|
        | Tez | `hive.auto.convert.join.noconditionaltask.size` (10 MB) | Its own estimate: from Hive 3 on, ten times the files if the metastore has no statistics. | A third of the container. |
        | MapReduce | `hive.mapjoin.smalltable.filesize` (25 MB) | The files' size. The plan keeps the shuffle as a fallback. | 1.25 times that size. |
        """, safety = """
        The query is not changed, and each setting [gets its earlier value back](../reference/targets.md#settings).

        Left alone:

        - The side that an outer join keeps, either side of a full join, and the left of a semi join.
        - A table whose hash table would take more than a third of the container. The report shows the
          arithmetic.
        - A table past a limit that the script itself lowers.
        - A statement with another join whose sizes are unknown, or whose table Hive might then load although it is too
          big.
        - A setting whose value comes from a variable.
        - The [hazards](../reference/targets.md#hazards) of the target: an anti join, or a floating-point key.
        """)
public final class ShuffledSmallTable implements StatementRule {
    @Override
    public String name() {
        return "shuffled-small-table";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.runsJoin() && (!statement.cluster().convertsJoins() || statement.hasStatistics());
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        List<JoinSite> sites = JoinSite.in(statement).stream()
                .filter(site -> Arrays.stream(JoinSide.values()).noneMatch(site::isHinted))
                .toList();
        Stream<Finding> unknown = sites.stream()
                .filter(site -> !site.cluster().convertsJoins() && site.lacksStatistics())
                .limit(1)
                .map(ShuffledSmallTable::withoutStatistics);
        return Stream.concat(unknown, sites.stream().flatMap(site -> finding(site).stream()))
                .toList();
    }

    private static Optional<Finding> finding(JoinSite site) {
        List<MapJoin> ways = MapJoin.at(site);
        if (ways.stream().anyMatch(way -> way.broadcast().happensAlready())) {
            return Optional.empty();
        }
        return ways.stream()
                .filter(MapJoin::isWorthAsking)
                .findFirst()
                .map(way -> new Finding(
                        site.spanOf(way.side()),
                        Severity.WARNING,
                        way.sizes() + ", but both sides are shuffled",
                        way.advice()));
    }

    private static Finding withoutStatistics(JoinSite site) {
        return new Finding(
                site.spanOf(JoinSide.RIGHT),
                Severity.WARNING,
                "map joins are switched off",
                new Finding.Harmless("map joins are switched off, perhaps for a reason; "
                        + Estimator.commandFor(site.join(), false) + " would tell whether a side fits in memory"));
    }
}
