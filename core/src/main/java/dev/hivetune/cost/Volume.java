package dev.hivetune.cost;

/**
 * How much data a relation yields.
 *
 * @param rowBytes of the columns that the statement uses, uncompressed
 * @param diskBytes of the files that are read for it, after partitions are pruned
 */
public record Volume(double rows, double rowBytes, double diskBytes) {
    public double bytes() {
        return rows * rowBytes;
    }

    Volume withRows(double changed) {
        return new Volume(changed, rowBytes, diskBytes);
    }
}
