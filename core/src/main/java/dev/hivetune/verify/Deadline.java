package dev.hivetune.verify;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * When the budget of one verification ends. No search goes on after that. What a verdict cannot do without gets a little longer:
 * planning, the first few databases, and confirming and shrinking a difference.
 */
record Deadline(long endNanos, Duration grace) {
    private static final Duration LEAST_GRACE = Duration.ofSeconds(2);
    private static final Duration MOST_GRACE = Duration.ofSeconds(5);

    static Deadline after(Duration budget) {
        Duration grace = Collections.max(List.of(LEAST_GRACE, Collections.min(List.of(budget, MOST_GRACE))));
        return new Deadline(System.nanoTime() + budget.toNanos(), grace);
    }

    boolean hasPassed() {
        return System.nanoTime() - endNanos >= 0;
    }

    /** Until whatever is running is cancelled. */
    Duration timeLeftWithGrace() {
        return grace.plusNanos(endNanos - System.nanoTime());
    }
}
