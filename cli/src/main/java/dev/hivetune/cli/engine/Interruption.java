package dev.hivetune.cli.engine;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.remote.RemoteEngine;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** On Ctrl-C, cancels the running statement and holds the process until the engine has tidied up. */
public final class Interruption implements AutoCloseable {
    private static final long RETRY_MILLISECONDS = 50;

    /** A user's function may never return. Leaving without it is as safe as any crash. */
    private static final Duration EMBEDDED_PATIENCE = Duration.ofSeconds(5);

    private final CountDownLatch finished = new CountDownLatch(1);
    private final Duration patience;
    private @Nullable Thread hook;
    private volatile boolean happened;

    /** A server's query would outlive the process, so it is given longer. */
    public Interruption(boolean onServer) {
        this.patience = onServer ? RemoteEngine.CANCELLING_PATIENCE.plus(EMBEDDED_PATIENCE) : EMBEDDED_PATIENCE;
    }

    public void cancels(Engine engine) {
        runs(engine::cancel);
    }

    /** {@code cancel} makes the running statement fail soon. */
    public void runs(Runnable cancel) {
        hook = new Thread(() -> repeat(cancel), "hivetune-cancel");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    public boolean happened() {
        return happened;
    }

    /** Again and again, since a cancel that arrives just before a query starts is lost. */
    private void repeat(Runnable cancel) {
        happened = true;
        Instant deadline = Instant.now().plus(patience);
        try {
            do {
                cancel.run();
            } while (!finished.await(RETRY_MILLISECONDS, TimeUnit.MILLISECONDS)
                    && Instant.now().isBefore(deadline));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        finished.countDown();
        try {
            if (hook != null) {
                Runtime.getRuntime().removeShutdownHook(hook);
            }
        } catch (IllegalStateException shuttingDown) {
            happened = true;
        }
    }
}
