package dev.hivetune.engine;

import java.util.Timer;
import java.util.TimerTask;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Cancels work while it is overdue: again and again, since a cancel that arrives just before a query starts is lost. */
public final class Watchdog implements AutoCloseable {
    private static final long MILLISECONDS = 50;

    private final Timer timer = new Timer("hivetune-budget", true);
    private final Runnable cancel;
    private BooleanSupplier overdue = () -> false;

    public Watchdog(Runnable cancel) {
        this.cancel = cancel;
        TimerTask check = new TimerTask() {
            @Override
            public void run() {
                cancelIfOverdue();
            }
        };
        timer.schedule(check, MILLISECONDS, MILLISECONDS);
    }

    /** Once this returns, no cancel can reach later work. */
    public <T> T during(BooleanSupplier tooLate, Supplier<T> work) {
        watchFor(tooLate);
        try {
            return work.get();
        } finally {
            watchFor(() -> false);
        }
    }

    @Override
    public void close() {
        timer.cancel();
    }

    private synchronized void watchFor(BooleanSupplier tooLate) {
        overdue = tooLate;
    }

    private synchronized void cancelIfOverdue() {
        if (overdue.getAsBoolean()) {
            cancel.run();
        }
    }
}
