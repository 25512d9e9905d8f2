package dev.hivetune.rules.join.shuffle;

import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Broadcast;
import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Estimator;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Manual;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.rewrite.StatementRule;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A MAPJOIN hint that the target does not read. The hint stays, since Hive counts it when it numbers unnamed columns;
 * settings around the statement get what it asks for.
 */
@Manual(what = """
        A `/*+ MAPJOIN(t) */` hint that the target does not read.
        """, why = """
        Tez never reads the hint. MapReduce reads it only with `hive.ignore.mapjoin.hint=false` and
        `hive.cbo.enable=false`. Otherwise the join is planned as if the hint were not there, and may well be
        a shuffle.
        """, example = """
        | Situation | Result |
        |---|---|
        | Statistics show that Hive converts the join anyway | No finding. |
        | Statistics show that the table fits in memory | The settings of [shuffled-small-table](shuffled-small-table.md). |
        | No statistics, map joins off, one join in the statement | Map joins are switched on; Hive still checks the size. |
        | No statistics otherwise | A finding that names the limit which decides. |
        | The table is too big, is on a side that the join keeps, or is not in the `FROM` clause | A finding that says so. |
        """, safety = """
        Only settings change, and they are [restored](../reference/targets.md#settings) after the statement. The
        [hazards](../reference/targets.md#hazards) of the target apply. The hint stays: Hive counts it when it numbers
        unnamed columns, so removing it would rename `_c1` to `_c0`.
        """)
public final class IgnoredHint implements StatementRule {
    @Override
    public String name() {
        return "ignored-hint";
    }

    @Override
    public boolean mayConcern(ScriptStatement statement) {
        return statement.hasBlock(block -> block.syntax().projection().hint().isPresent())
                && statement.runsJoin()
                && !statement.cluster().obeysMapJoinHint();
    }

    @Override
    public List<Finding> inspect(ScriptStatement statement, Optional<String> forcedStrategy) {
        List<JoinSite> sites = JoinSite.in(statement);
        Map<Span, List<JoinSite>> byHint = new LinkedHashMap<>();
        for (JoinSite site : sites) {
            site.select()
                    .projection()
                    .hint()
                    .filter(hint -> !site.hintedAliases().isEmpty())
                    .ifPresent(hint -> byHint.computeIfAbsent(hint.span(), span -> new ArrayList<>())
                            .add(site));
        }
        String message = "%s%s ignores the MAPJOIN hint"
                .formatted(
                        statement.settings().target().title(),
                        statement.cluster().isMapReduce() ? ", with these settings," : "");
        return byHint.entrySet().stream()
                .map(hint ->
                        new Finding(hint.getKey(), Severity.WARNING, message, advice(hint.getValue(), sites.size())))
                .toList();
    }

    /** Of all the tables that one hint names, the one for which most can be done. */
    private static Finding.Advice advice(List<JoinSite> sites, int joinsInStatement) {
        return sites.stream()
                .flatMap(site -> Arrays.stream(JoinSide.values())
                        .filter(site::isHinted)
                        .map(side -> advice(site, side, joinsInStatement)))
                .min(Comparator.comparingInt(IgnoredHint::rank))
                .orElseGet(
                        () -> new Finding.Suggestion("it also names no table or alias of this FROM clause; remove it"));
    }

    private static int rank(Finding.Advice advice) {
        return advice instanceof Proposal ? 0 : advice instanceof Finding.Harmless ? 2 : 1;
    }

    private static Finding.Advice advice(JoinSite site, JoinSide side, int joinsInStatement) {
        if (!side.canBeCopied(site.join())) {
            return new Finding.Suggestion("no setting helps, since this join needs all matches of each row of "
                    + site.nameOf(side) + " in one task; only "
                    + (side.other().canBeCopied(site.join())
                            ? "its other side can be held in memory"
                            : "an inner, left or right join can be a map join"));
        }
        return MapJoin.at(site).stream()
                .filter(way -> way.side() == side)
                .findFirst()
                .map(IgnoredHint::withStatistics)
                .orElseGet(() -> withoutStatistics(site, side, joinsInStatement));
    }

    private static Finding.Advice withStatistics(MapJoin way) {
        Broadcast broadcast = way.broadcast();
        if (broadcast.happensAlready()) {
            return new Finding.Harmless("the MAPJOIN hint is ignored, but Hive makes this a map join by itself");
        }
        if (!broadcast.fitsInMemory()) {
            return new Finding.Suggestion(
                    "remove it, or raise " + way.site().cluster().mapContainerKey()
                            + ": the table needs " + broadcast.memoryArithmetic() + ", and Hive counts it as "
                            + Amounts.bytes(broadcast.plannedBytes()));
        }
        return broadcast.isWithinLimit() || broadcast.pays()
                ? way.advice()
                : new Finding.Suggestion("remove it: " + way.sizes() + ", too many to load in every task");
    }

    /** The hint says that the user wants a map join, and Hive will still refuse a table past its limit. */
    private static Finding.Advice withoutStatistics(JoinSite site, JoinSide side, int joinsInStatement) {
        Cluster cluster = site.cluster();
        String condition = "if %s is within %s (%s)"
                .formatted(
                        site.nameOf(side), Amounts.bytes((double) cluster.mapJoinLimit()), cluster.mapJoinLimitKey());
        String command = Estimator.commandFor(site.join(), false) + " would tell";
        if (cluster.convertsJoins()) {
            return new Finding.Suggestion("this is a map join only " + condition + "; " + command);
        }
        return joinsInStatement == 1
                ? MapJoin.withSettings(site, List.of(MapJoin.SWITCHED_ON), "only " + condition)
                : new Finding.Suggestion(ScopedSettings.asText(List.of(MapJoin.SWITCHED_ON)) + " makes this a map join "
                        + condition + ", but holds for the statement's other joins too");
    }
}
