package dev.hivetune.cost;

import java.util.List;

/**
 * One set of assumptions about data that no statistics describe.
 *
 * @param rows of a table that drives a query
 * @param lookupRows of a table that is only joined to others
 * @param rowBytes that a scan reads for each row
 * @param coarseValues of a column that nothing shows to have many
 * @param heaviestShare of the rows, that such a column's commonest value has
 * @param rowsPerKey for each value of a column that has many
 * @param fanOut the rows that a table function makes of one
 */
public record Guess(
        double rows,
        double lookupRows,
        double rowBytes,
        double coarseValues,
        double heaviestShare,
        double rowsPerKey,
        double fanOut) {
    /** The likeliest comes first. */
    public static final List<Guess> ALL = List.of(
            new Guess(300e6, 3e6, 60, 8, 0.5, 10, 3),
            new Guess(30e6, 1e3, 30, 4, 0.6, 30, 2),
            new Guess(3e9, 100e6, 120, 30, 0.3, 4, 10));
}
