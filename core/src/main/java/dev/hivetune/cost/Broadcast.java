package dev.hivetune.cost;

import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.plan.Relation;
import dev.hivetune.plan.reading.JoinSide;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A map join: every task that reads the big side holds all of the small side in a hash table. */
public record Broadcast(Volume small, Volume big, Cluster cluster) {
    /** A hash table's slot, key and object headers for each row. */
    private static final double ROW_OVERHEAD = 100;

    /** Below this, loading the small side in every task costs about what the shuffle did. */
    private static final double LEAST_RATIO = 10;

    /** The ways that the join's kind allows, the smaller table first. Empty without statistics. */
    public static List<Way> waysOf(Relation.Join join, Estimator estimator) {
        return Arrays.stream(JoinSide.values())
                .filter(side -> side.canBeCopied(join))
                .flatMap(side -> estimator
                        .volume(side.of(join))
                        .flatMap(small -> estimator
                                .volume(side.other().of(join))
                                .map(big -> new Way(side, new Broadcast(small, big, estimator.cluster()))))
                        .stream())
                .sorted(Comparator.comparingDouble(way -> way.broadcast().plannedBytes()))
                .toList();
    }

    public record Way(JoinSide side, Broadcast broadcast) {}

    public double memoryBytes() {
        return small.rows() * (small.rowBytes() + ROW_OVERHEAD);
    }

    /** What Hive compares with its limit: on MapReduce the files' size, on Tez its own estimate, which is at most this. */
    public double plannedBytes() {
        if (cluster.isMapReduce()) {
            return small.diskBytes();
        }
        double factor = Double.parseDouble(HiveSetting.DESERIALIZATION_FACTOR
                .defaultIn(cluster.settings().target().dialect())
                .orElseThrow());
        return Math.max(memoryBytes(), small.diskBytes() * factor);
    }

    public boolean isWithinLimit() {
        return plannedBytes() <= cluster.mapJoinLimit();
    }

    public boolean happensAlready() {
        return cluster.convertsJoins() && isWithinLimit();
    }

    public boolean fitsInMemory() {
        return Math.max(memoryBytes(), plannedBytes()) <= cluster.mapJoinMemory();
    }

    public boolean pays() {
        return big.rows() >= Math.max(1, LEAST_RATIO * small.rows());
    }

    public String memoryArithmetic() {
        return "%s rows x (%d + %d) B = %s in memory, of %s (%s / 3)"
                .formatted(
                        Amounts.rows(small.rows()),
                        Math.round(small.rowBytes()),
                        Math.round(ROW_OVERHEAD),
                        Amounts.bytes(memoryBytes()),
                        Amounts.bytes((double) cluster.mapJoinMemory()),
                        cluster.mapContainerKey().key());
    }
}
