package dev.hivetune.cli.run;

import dev.hivetune.engine.Engine;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** On Ctrl-C, cancels the running statement and holds the process until the engine has tidied up. */
final class Interruption implements AutoCloseable {
    private static final long RETRY_MILLISECONDS = 50;

    /** A user's function may never return. Leaving without it is as safe as any crash. */
    private static final int MAX_RETRIES = 100;

    private final CountDownLatch finished = new CountDownLatch(1);
    private @Nullable Thread hook;
    private volatile boolean happened;

    void cancels(Engine engine) {
        hook = new Thread(() -> cancel(engine), "hivetune-cancel");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    boolean happened() {
        return happened;
    }

    /** Again and again, since a cancel that arrives just before a query starts is lost. */
    private void cancel(Engine engine) {
        happened = true;
        try {
            for (int i = 0; i < MAX_RETRIES && finished.getCount() > 0; i++) {
                engine.cancel();
                if (finished.await(RETRY_MILLISECONDS, TimeUnit.MILLISECONDS)) {
                    return;
                }
            }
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
