package dev.hivetune.engine;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Cancels each statement that is still running after a limit. The session goes on. */
public final class TimeLimitedEngine implements Engine {
    private static final long RETRY_MILLISECONDS = 50;

    private final Engine engine;
    private final Duration limit;
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(task -> {
        Thread thread = new Thread(task, "hivetune-timeout");
        thread.setDaemon(true);
        return thread;
    });

    public TimeLimitedEngine(Engine engine, Duration limit) {
        this.engine = engine;
        this.limit = limit;
    }

    /** The engine itself where there is no limit. */
    public static Engine of(Engine engine, Optional<Duration> limit) {
        return limit.isPresent() ? new TimeLimitedEngine(engine, limit.get()) : engine;
    }

    @Override
    public void execute(Source script, Span statement, ResultSink results) {
        Alarm alarm = new Alarm();
        // Again and again, since a cancel that arrives just before a query starts is lost.
        Future<?> ringing =
                clock.scheduleWithFixedDelay(alarm::ring, limit.toMillis(), RETRY_MILLISECONDS, TimeUnit.MILLISECONDS);
        try {
            engine.execute(script, statement, results);
        } catch (SessionLostException e) {
            throw e;
        } catch (EngineException e) {
            throw alarm.silence() ? new EngineException(script, new Problem(statement, timedOut(e)), e) : e;
        } finally {
            alarm.silence();
            ringing.cancel(false);
        }
    }

    @Override
    public void cancel() {
        engine.cancel();
    }

    @Override
    public void close() {
        clock.shutdownNow();
        engine.close();
    }

    private String timedOut(EngineException failure) {
        String seconds =
                BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
        return "timed out after " + seconds + " s: " + failure.problem().message();
    }

    /** Once silenced it cannot reach the next statement. */
    private final class Alarm {
        private boolean silenced;
        private boolean rang;

        synchronized void ring() {
            if (!silenced) {
                rang = true;
                engine.cancel();
            }
        }

        /** Returns whether it rang. */
        synchronized boolean silence() {
            silenced = true;
            return rang;
        }
    }
}
