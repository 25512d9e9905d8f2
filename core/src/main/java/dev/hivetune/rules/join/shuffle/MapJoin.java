package dev.hivetune.rules.join.shuffle;

import dev.hivetune.cost.Amounts;
import dev.hivetune.cost.Broadcast;
import dev.hivetune.cost.Cluster;
import dev.hivetune.cost.Estimator;
import dev.hivetune.cost.Load;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.reading.JoinSide;
import dev.hivetune.rewrite.Candidate;
import dev.hivetune.rewrite.Finding;
import dev.hivetune.rewrite.Proposal;
import dev.hivetune.rewrite.build.QueryChange;
import dev.hivetune.rewrite.build.ScopedSettings;
import dev.hivetune.rewrite.build.ScopedSettings.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Gets Hive to load one side of a join into memory. Only settings do that on every target: it converts a join by
 * itself if {@code hive.auto.convert.join} is on and the side is within its limit.
 */
record MapJoin(JoinSite site, JoinSide side, Broadcast broadcast) {
    static final Setting SWITCHED_ON = new Setting(HiveSetting.AUTO_CONVERT_JOIN, "true");

    /** The table may grow a little before the limit is too low again. */
    private static final double HEADROOM = 1.25;

    /** The smaller table first. */
    static List<MapJoin> at(JoinSite site) {
        return Broadcast.waysOf(site.join(), site.estimator()).stream()
                .map(way -> new MapJoin(site, way.side(), way.broadcast()))
                .toList();
    }

    /** A higher limit costs every task memory, so a small job does not get one. */
    boolean isWorthAsking() {
        return broadcast.pays()
                && broadcast.fitsInMemory()
                && (broadcast.isWithinLimit() || broadcast.big().rows() >= Load.NEGLIGIBLE_ROWS);
    }

    String sizes() {
        return "%s has about %s rows against %s"
                .formatted(
                        site.nameOf(side),
                        Amounts.rows(broadcast.small().rows()),
                        Amounts.rows(broadcast.big().rows()));
    }

    Finding.Advice advice() {
        Cluster cluster = site.cluster();
        if (!broadcast.isWithinLimit() && cluster.hasLoweredMapJoinLimit()) {
            return new Finding.Harmless("the script lowers the limit for map joins to %s, and Hive counts %s as %s"
                    .formatted(
                            Amounts.bytes((double) cluster.mapJoinLimit()),
                            site.nameOf(side),
                            Amounts.bytes(broadcast.plannedBytes())));
        }
        List<Setting> settings = new ArrayList<>();
        if (!cluster.convertsJoins()) {
            settings.add(SWITCHED_ON);
        }
        long limit = broadcast.isWithinLimit() ? cluster.mapJoinLimit() : raisedLimit();
        if (!broadcast.isWithinLimit()) {
            settings.add(new Setting(cluster.mapJoinLimitKey(), String.valueOf(limit)));
        }
        return otherJoinAtRisk(limit)
                .<Finding.Advice>map(risk -> new Finding.Suggestion(
                        ScopedSettings.asText(settings) + " would make it a map join, but " + risk))
                .orElseGet(() -> withSettings(site, settings, broadcast.memoryArithmetic()));
    }

    /** The rule has made sure that the table fits, so the chooser is asked only for the gain and the hazards. */
    static Finding.Advice withSettings(JoinSite site, List<Setting> settings, String detail) {
        Candidate candidate =
                Candidate.of("no shuffle for the join (" + detail + ")", new QueryChange.SetForStatement(settings));
        return ScopedSettings.canBeScoped(site.statement(), settings)
                ? Proposal.needed(site.statement(), "map-join", candidate)
                : new Finding.Withheld("the settings for map joins come from a variable; a map join needs "
                        + ScopedSettings.asText(settings));
    }

    /** Tez compares its own estimate with the limit, and cannot be foreseen closely, so it gets what memory allows. */
    private long raisedLimit() {
        Cluster cluster = site.cluster();
        long millions = cluster.isMapReduce()
                ? (long) Math.ceil(broadcast.plannedBytes() * HEADROOM / 1e6)
                : cluster.mapJoinMemory() / 1_000_000;
        return millions * 1_000_000;
    }

    /** The settings hold for the whole statement, and a table that is small on disk can be large in memory. */
    private Optional<String> otherJoinAtRisk(long limit) {
        for (JoinSite other : JoinSite.in(site.statement())) {
            if (other.lacksStatistics()) {
                return Optional.of("it also applies to another join, whose sizes are not known; "
                        + Estimator.commandFor(other.join(), false) + " would tell");
            }
            Optional<MapJoin> tooBig = at(other).stream()
                    .limit(1)
                    .filter(way -> way.broadcast.small().diskBytes() <= limit
                            && !way.broadcast.happensAlready()
                            && way.broadcast.memoryBytes() > site.cluster().mapJoinMemory())
                    .findFirst();
            if (tooBig.isPresent()) {
                return tooBig.map(way ->
                        "Hive might then load " + other.nameOf(way.side) + " too: " + way.broadcast.memoryArithmetic());
            }
        }
        return Optional.empty();
    }
}
