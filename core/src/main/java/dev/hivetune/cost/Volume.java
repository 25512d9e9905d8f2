package dev.hivetune.cost;

/**
 * How much data a relation yields.
 *
 * @param rowBytes of the columns that the statement uses, uncompressed
 * @param diskBytes of the files that are read for it, after partitions are pruned
 */
public record Volume(double rows, double rowBytes, double diskBytes) {
    /** Products of products would otherwise reach infinity, which cannot be compared or printed. */
    static final double MOST = 1e18;

    public Volume {
        rows = Math.min(rows, MOST);
        rowBytes = Math.min(rowBytes, MOST);
        diskBytes = Math.min(diskBytes, MOST);
    }

    public double bytes() {
        return rows * rowBytes;
    }

    /** The rows of both. */
    public Volume plus(Volume other) {
        return new Volume(rows + other.rows, Math.max(rowBytes, other.rowBytes), diskBytes + other.diskBytes);
    }

    Volume withRows(double changed) {
        return new Volume(changed, rowBytes, diskBytes);
    }
}
