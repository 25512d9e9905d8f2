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
 * @param independence of a grouping's keys, of which no statistics say anything: from 0, where the key with most values
 *     decides the others, to 1
 */
record Guess(
        double rows,
        double lookupRows,
        double rowBytes,
        double coarseValues,
        double heaviestShare,
        double rowsPerKey,
        double fanOut,
        double independence) {
    /** Beside a column with many values the others add little, as a visitor keeps to one country. */
    private static final double FITTED_INDEPENDENCE = 0.25;

    /** For a bound on sizes: no grouping is taken to fold rows unless the statistics show it. */
    static final Guess CAUTIOUS = new Guess(Volume.MOST, Volume.MOST, 1, Volume.MOST, 0.1, 1, 1, 1);

    /** The likeliest comes first. */
    static final List<Guess> ALL = List.of(
            new Guess(300e6, 3e6, 60, 8, 0.5, 10, 3, FITTED_INDEPENDENCE),
            new Guess(30e6, 1e3, 30, 4, 0.6, 30, 2, FITTED_INDEPENDENCE),
            new Guess(3e9, 100e6, 120, 30, 0.3, 4, 10, FITTED_INDEPENDENCE));
}
