package dev.hivetune.syntax;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/**
 * Threads whose stack holds any tree within the {@link Limits}. Parsing, binding and the rules recurse once for each
 * level of a query and each term of {@code a + b + …}, which an ordinary thread's stack is too small for.
 */
public final class DeepStack {
    /** Only the part that is used takes memory. */
    private static final long BYTES = 512L << 20;

    private static final class Worker extends Thread {
        Worker(Runnable work) {
            super(null, work, "hivetune", BYTES);
        }
    }

    private DeepStack() {}

    /** Not yet started. As a {@link java.util.concurrent.ThreadFactory}, it spares each {@link #call} a thread. */
    public static Thread newThread(Runnable work) {
        return new Worker(work);
    }

    public static void run(Runnable work) {
        call(() -> {
            work.run();
            return work;
        });
    }

    /** Does the work on such a thread, and returns or throws what it does. An interrupt is passed on to it. */
    public static <T> T call(Supplier<T> work) {
        if (Thread.currentThread() instanceof Worker) {
            return work.get();
        }
        FutureTask<T> task = new FutureTask<>(work::get);
        Thread worker = newThread(task);
        worker.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    return task.get();
                } catch (InterruptedException e) {
                    interrupted = true;
                    worker.interrupt();
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
