package dev.hivetune.hive.jdbc;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls to one server, one at a time, on a thread of its own: a read from a dead socket cannot be interrupted,
 * but can be left behind. After one call has broken, none is made.
 */
final class SerialExecutor implements AutoCloseable {
    private static final long GLANCE_MILLISECONDS = 100;

    private final ExecutorService caller = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "hivetune-jdbc");
        thread.setDaemon(true);
        return thread;
    });
    private final AtomicReference<Instant> deadline = new AtomicReference<>(Instant.MAX);
    private Future<?> latest = CompletableFuture.completedFuture(true);
    private @Nullable ServerFailure broken;

    <T> T call(Callable<T> request) {
        return answer(request, () -> requireNonNull(deadline.get()))
                .orElseThrow(() -> breakOff("the server did not answer in time"));
    }

    /** Returns whether the answer came in time. If not, the call goes on, and later ones wait behind it. */
    boolean tell(Callable<?> request, Duration patience) {
        Instant limit = Instant.now().plus(patience);
        return answer(request, () -> limit).isPresent();
    }

    /** Whether a call is still unanswered. */
    boolean isBusy() {
        return !latest.isDone();
    }

    /** An earlier deadline stands. Any thread may call it. */
    void waitAtMost(Duration patience) {
        deadline.compareAndSet(Instant.MAX, Instant.now().plus(patience));
    }

    void waitForever() {
        deadline.set(Instant.MAX);
    }

    /** The calls that are under way still end. */
    @Override
    public void close() {
        caller.shutdown();
    }

    private <T> Optional<T> answer(Callable<T> request, Supplier<Instant> limit) {
        if (broken != null) {
            throw broken;
        }
        Future<T> answer = caller.submit(request);
        latest = answer;
        while (true) {
            try {
                return Optional.of(answer.get(GLANCE_MILLISECONDS, TimeUnit.MILLISECONDS));
            } catch (TimeoutException e) {
                if (Instant.now().isAfter(limit.get())) {
                    return Optional.empty();
                }
            } catch (ExecutionException e) {
                broken = ServerFailure.lost(Objects.requireNonNullElse(e.getCause(), e));
                throw broken;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw breakOff("interrupted");
            }
        }
    }

    /** A call that has not been made yet must not be made behind the user's back. */
    private ServerFailure breakOff(String reason) {
        latest.cancel(false);
        broken = ServerFailure.lost(reason);
        return broken;
    }
}
