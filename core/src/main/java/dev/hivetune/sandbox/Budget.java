package dev.hivetune.sandbox;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The time that a command may take, counted from when this was made. It ends at once if the user interrupts. */
public final class Budget {
    /** Longer than anyone waits, and short enough to count in nanoseconds. */
    public static final Duration ENDLESS = Duration.ofDays(36_500);

    private final Duration total;
    private final BooleanSupplier interrupted;
    private final LongSupplier nanoseconds;
    private final long start;

    public Budget(Duration total, BooleanSupplier interrupted, LongSupplier nanoseconds) {
        this.total = total;
        this.interrupted = interrupted;
        this.nanoseconds = nanoseconds;
        this.start = nanoseconds.getAsLong();
    }

    public static Budget of(Duration total, BooleanSupplier interrupted) {
        return new Budget(total, interrupted, System::nanoTime);
    }

    public Duration elapsed() {
        return Duration.ofNanos(nanoseconds.getAsLong() - start);
    }

    /** Negative once it is overdrawn. */
    public Duration remaining() {
        return interrupted.getAsBoolean() ? Duration.ZERO : total.minus(elapsed());
    }

    public boolean isSpent() {
        return remaining().compareTo(Duration.ZERO) <= 0;
    }
}
