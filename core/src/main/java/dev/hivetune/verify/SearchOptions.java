package dev.hivetune.verify;

import dev.hivetune.verify.table.AssumedTypes;
import java.time.Duration;

/**
 * How to search. The databases and their order follow from the seed alone; the search ends at whichever limit comes
 * first.
 *
 * @param acceptsRowOrder whether an original that depends on row order can still end in "no difference found"
 * @param trustsHiveValues whether Hive's value of an expression will do in a Spark script, as where a rewrite only moves it
 */
public record SearchOptions(
        long seed,
        int databases,
        Duration budget,
        AssumedTypes typing,
        boolean acceptsRowOrder,
        boolean trustsHiveValues) {
    public SearchOptions(long seed, int databases, Duration budget, AssumedTypes typing, boolean acceptsRowOrder) {
        this(seed, databases, budget, typing, acceptsRowOrder, false);
    }

    public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(5);

    /** Low enough that the count, which is the same everywhere, usually ends a search before the clock does. */
    private static final int DATABASES_A_SECOND = 200;

    public static SearchOptions of(long seed, Duration budget) {
        int databases = (int) Math.min(Integer.MAX_VALUE, Math.max(1, budget.toMillis() * DATABASES_A_SECOND / 1000));
        return new SearchOptions(seed, databases, budget, AssumedTypes.NATURAL, false);
    }

    SearchOptions sharedAmong(int searches) {
        return new SearchOptions(
                seed, databases / searches, budget.dividedBy(searches), typing, acceptsRowOrder, trustsHiveValues);
    }
}
