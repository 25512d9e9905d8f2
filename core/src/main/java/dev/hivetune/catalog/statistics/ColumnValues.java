package dev.hivetune.catalog.statistics;

import java.util.List;
import java.util.Optional;

/**
 * How a column's values are spread. Each share is of all the table's rows.
 *
 * @param distinct without NULL
 * @param averageBytes of a value as text, over all rows
 * @param heaviest the most frequent values other than NULL, heaviest first
 * @param scanned otherwise the figures are a metastore's estimates, and it is not known whether any key is heavy
 */
public record ColumnValues(
        long distinct, double nullShare, double averageBytes, List<HeavyKey> heaviest, boolean scanned) {
    /** The value is personal data, and is there only if the user asked for it. */
    public record HeavyKey(double share, Optional<String> value) {}

    /** Rounded to the four decimals that a file keeps, but never down to 0: one NULL is enough to empty a NOT IN. */
    public static double share(long part, long rows) {
        return part == 0 ? 0 : Math.max(1, Math.rint(1e4 * (double) part / (double) rows)) / 1e4;
    }

    public static double average(double bytes, long rows) {
        return Math.rint(10 * bytes / (double) Math.max(1, rows)) / 10;
    }

    /** Among the rows in which the column is not NULL. */
    public ColumnValues withoutNulls() {
        double rest = nullShare < 1 ? 1 - nullShare : 1;
        return new ColumnValues(
                distinct,
                0,
                averageBytes / rest,
                heaviest.stream()
                        .map(key -> new HeavyKey(Math.min(1, key.share() / rest), key.value()))
                        .toList(),
                scanned);
    }

    /** Of the largest group when rows are grouped by the column, NULL being one. All, where that is unknown. */
    public double largestGroupShare() {
        return scanned ? Math.max(nullShare, heaviestShare()) : 1;
    }

    public double heaviestShare() {
        return heaviest.isEmpty() ? 0 : heaviest.get(0).share();
    }
}
