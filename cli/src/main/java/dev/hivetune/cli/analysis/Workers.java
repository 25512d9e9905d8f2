package dev.hivetune.cli.analysis;

import dev.hivetune.syntax.DeepStack;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** A thread for each core, with as much text in work at a time as the memory can bear. */
public final class Workers implements AutoCloseable {
    /** Trees take many times the memory of their text, so a file of this size is worked on alone. */
    private static final int BYTES_AT_A_TIME = 4 << 20;

    private final Semaphore room = new Semaphore(BYTES_AT_A_TIME, true);
    private final ExecutorService threads =
            Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors(), DeepStack::newThread);

    /** Work starts in the order in which it is given. */
    public <T> CompletableFuture<T> start(long bytes, Supplier<T> work) {
        int needed = (int) Math.min(bytes, BYTES_AT_A_TIME);
        return CompletableFuture.supplyAsync(
                () -> {
                    room.acquireUninterruptibly(needed);
                    try {
                        return work.get();
                    } finally {
                        room.release(needed);
                    }
                },
                threads);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
