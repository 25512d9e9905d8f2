package dev.hivetune.engine;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/** Cancels each statement that is still running after a limit. The session goes on. */
public final class TimeLimitedEngine implements Engine {

    private final Engine engine;
    private final Duration limit;
    private final Watchdog watchdog;

    public TimeLimitedEngine(Engine engine, Duration limit) {
        this.engine = engine;
        this.limit = limit;
        this.watchdog = new Watchdog(engine::cancel);
    }

    /** The engine itself where there is no limit. */
    public static Engine of(Engine engine, Optional<Duration> limit) {
        return limit.isPresent() ? new TimeLimitedEngine(engine, limit.get()) : engine;
    }

    @Override
    public void execute(Source script, Span statement, ResultSink results) {
        long start = System.nanoTime();
        AtomicBoolean overdue = new AtomicBoolean();
        BooleanSupplier check = () -> {
            overdue.set(Duration.ofNanos(System.nanoTime() - start).compareTo(limit) >= 0);
            return overdue.get();
        };
        try {
            watchdog.during(check, () -> {
                engine.execute(script, statement, results);
                return true;
            });
        } catch (SessionLostException e) {
            throw e;
        } catch (EngineException e) {
            throw overdue.get() ? new EngineException(script, new Problem(statement, timedOut(e)), e) : e;
        }
    }

    @Override
    public void cancel() {
        engine.cancel();
    }

    @Override
    public void close() {
        watchdog.close();
        engine.close();
    }

    private String timedOut(EngineException failure) {
        String seconds =
                BigDecimal.valueOf(limit.toMillis(), 3).stripTrailingZeros().toPlainString();
        return "timed out after " + seconds + " s: " + failure.problem().message();
    }
}
