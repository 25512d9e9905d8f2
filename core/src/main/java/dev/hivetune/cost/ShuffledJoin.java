package dev.hivetune.cost;

/** A join that sends both sides to reducers. The {@code heavy} side is the one that may have a frequent key. */
public record ShuffledJoin(Volume heavy, Volume light, Cluster cluster) {
    public double rows() {
        return heavy.rows() + light.rows();
    }

    public long reducers() {
        return cluster.reduceTasks(heavy.bytes() + light.bytes());
    }

    /** Where one key has {@code largestShare} of the heavy side. */
    public Load load(double largestShare) {
        return load(rows(), rows(), largestShare);
    }

    /** Of another form of it, which reads and shuffles so many rows. */
    public Load load(double read, double shuffled, double largestShare) {
        return Load.of(
                Stage.spread("scan both sides", read, cluster.mapTasks(heavy.diskBytes())),
                Stage.skewed("shuffle and join", shuffled, heavy.rows() * largestShare, reducers()));
    }
}
