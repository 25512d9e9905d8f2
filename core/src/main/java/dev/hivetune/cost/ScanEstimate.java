package dev.hivetune.cost;

import java.util.function.Function;

/**
 * One scan of a table, be the table measured, guessed at, or made by an earlier statement.
 *
 * @param rowsRead in the partitions that its filters leave
 * @param bytesRead of each row: all of it in a text file, and the columns that are used in a columnar one
 * @param output after its filters
 */
public record ScanEstimate(
        double rowsRead, double bytesRead, boolean columnar, Volume output, Function<String, ValueSpread> spreads) {
    ValueSpread spreadOf(String column) {
        return spreads.apply(column);
    }
}
