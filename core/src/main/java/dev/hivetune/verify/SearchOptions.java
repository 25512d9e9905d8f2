package dev.hivetune.verify;

import dev.hivetune.verify.table.AssumedTypes;
import java.time.Duration;
import java.util.Set;

/**
 * How to search. The databases and their order follow from the seed alone; the search ends at whichever limit comes
 * first.
 */
public record SearchOptions(long seed, int databases, Duration budget, AssumedTypes typing, Set<Allowance> allowances) {
    /** What need not stand in the way of "no difference found". */
    public enum Allowance {
        /** The original depends on the order of its rows. */
        ROW_ORDER,
        /** Hive's value of an expression stands for Spark's, as it may where a rewrite only moves it. */
        HIVE_VALUES,
        /** A decimal result has another precision, with the same scale. */
        OTHER_PRECISION
    }

    public static final Duration DEFAULT_BUDGET = Duration.ofSeconds(5);

    /** Low enough that the count, which is the same everywhere, usually ends a search before the clock does. */
    private static final int DATABASES_A_SECOND = 200;

    public static SearchOptions of(long seed, Duration budget) {
        int databases = (int) Math.min(Integer.MAX_VALUE, Math.max(1, budget.toMillis() * DATABASES_A_SECOND / 1000));
        return new SearchOptions(seed, databases, budget, AssumedTypes.NATURAL, Set.of());
    }

    boolean allows(Allowance allowance) {
        return allowances.contains(allowance);
    }

    SearchOptions sharedAmong(int searches) {
        return new SearchOptions(seed, databases / searches, budget.dividedBy(searches), typing, allowances);
    }
}
