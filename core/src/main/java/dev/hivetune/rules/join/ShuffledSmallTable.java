package dev.hivetune.rules.join;

import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.JoinSide;
import dev.hivetune.rules.Finding;
import dev.hivetune.rules.ScriptStatement;
import dev.hivetune.rules.Severity;
import dev.hivetune.rules.StatementRule;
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
public final class ShuffledSmallTable implements StatementRule {
    @Override
    public String name() {
        return "shuffled-small-table";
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
