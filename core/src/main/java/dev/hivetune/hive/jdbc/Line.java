package dev.hivetune.hive.jdbc;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls to one server, one at a time, on a thread of its own: a read from a dead socket cannot be interrupted,
 * but can be left behind. After one call has broken, none is made.
 */
final class Line implements AutoCloseable {
    private static final long GLANCE_MILLISECONDS = 100;

    private final ExecutorService caller = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "hivetune-jdbc");
        thread.setDaemon(true);
        return thread;
    });
    private final AtomicReference<Instant> deadline = new AtomicReference<>(Instant.MAX);
    private @Nullable ServerFailure broken;

    <T> T call(Callable<T> request) {
        if (broken == null) {
            try {
                return await(caller.submit(request));
            } catch (ExecutionException e) {
                broken = ServerFailure.lost(Objects.requireNonNullElse(e.getCause(), e));
            } catch (TimeoutException e) {
                broken = ServerFailure.lost("the server did not answer in time");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                broken = ServerFailure.lost("interrupted");
            }
        }
        throw broken;
    }

    /** An earlier deadline stands. Any thread may call it. */
    void waitAtMost(Duration patience) {
        deadline.compareAndSet(Instant.MAX, Instant.now().plus(patience));
    }

    void waitForever() {
        deadline.set(Instant.MAX);
    }

    @Override
    public void close() {
        caller.shutdownNow();
    }

    private <T> T await(Future<T> answer) throws ExecutionException, InterruptedException, TimeoutException {
        while (true) {
            try {
                return answer.get(GLANCE_MILLISECONDS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (Instant.now().isAfter(requireNonNull(deadline.get()))) {
                    throw e;
                }
            }
        }
    }
}
