package dev.hivetune.sandbox;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.Watchdog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The only way from the sandbox to the engine: past the allow-list, and within the budget. */
final class GuardedEngine implements AutoCloseable {
    private final Engine engine;
    private final AllowList allowList;
    private final Budget budget;
    private final Watchdog watchdog;

    GuardedEngine(Engine engine, AllowList allowList, Budget budget) {
        this.engine = engine;
        this.allowList = allowList;
        this.budget = budget;
        this.watchdog = new Watchdog(engine::cancel);
    }

    void execute(String text) {
        send(allowed(text), budget::isSpent);
    }

    Result query(String text) {
        return send(allowed(text), budget::isSpent).get(0);
    }

    /** Empty if the engine refuses. */
    Optional<Result> ask(String text) {
        try {
            return send(allowed(text), budget::isSpent).stream().findFirst();
        } catch (CannotRun refused) {
            return Optional.empty();
        }
    }

    Duration timed(String text, Duration limit) {
        String checked = allowed(text);
        Duration start = budget.elapsed();
        send(checked, () -> budget.isSpent() || budget.elapsed().minus(start).compareTo(limit) > 0);
        return budget.elapsed().minus(start);
    }

    /** For tidying up, which the end of the budget must not prevent. */
    void executeRegardless(String text) {
        send(allowed(text), () -> false);
    }

    /** Tidying up too. The value is the one that the session came with, so unlike a script's it may name a path. */
    void putBack(String key, String value) {
        if (!SettingKinds.isListed(key) || !SettingKinds.survivesSet(value)) {
            throw new CannotRun("the session's own value of " + key + " cannot be put back");
        }
        send("SET " + key + "=" + value, () -> false);
    }

    @Override
    public void close() {
        watchdog.close();
    }

    private String allowed(String text) {
        if (!allowList.allows(text)) {
            throw new CannotRun("what it became after redirecting is not known to be safe");
        }
        return text;
    }

    private List<Result> send(String text, BooleanSupplier tooLate) {
        if (tooLate.getAsBoolean()) {
            throw new OutOfTime();
        }
        try {
            return watchdog.during(tooLate, () -> engine.run(text));
        } catch (SessionLostException e) {
            throw e;
        } catch (EngineException e) {
            throw tooLate.getAsBoolean()
                    ? new OutOfTime()
                    : new CannotRun("it failed: " + e.problem().message());
        }
    }
}
