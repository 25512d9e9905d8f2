package dev.hivetune.sandbox;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Expression.Literal;
import dev.hivetune.syntax.tree.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The engine's one real session, which is moved to the settings and database of whichever {@link State} runs next, and
 * in the end back to those that it had.
 */
final class SharedSession implements AutoCloseable {
    private final GuardedEngine engine;
    private final Map<String, Optional<String>> initial = new HashMap<>();
    private final Map<String, String> changed = new HashMap<>();
    private final Set<String> switchedOff = new HashSet<>();
    private final Set<String> leftovers = new TreeSet<>();
    private final String firstDatabase;
    private String database;
    private @Nullable Map<String, String> clock;

    SharedSession(GuardedEngine engine) {
        this.engine = engine;
        this.database = engine.query("SELECT current_database()").lines().get(0).toLowerCase(Locale.ROOT);
        this.firstDatabase = database;
        switchOff(HiveSetting.RESULTS_CACHE.key());
        // It would add a stage to each write of a scratch table, which the user's SELECT does not have.
        switchOff(HiveSetting.GATHER_COLUMN_STATISTICS.key());
    }

    /** The real one, which exists. */
    String database() {
        return database;
    }

    /** What the session had before any script set it. The name may have a namespace, as in {@code hivevar:day}. */
    Optional<String> initialValue(String name) {
        String key = Settings.withoutNamespace(name);
        // With an equals sign, the question would be an assignment.
        return key.matches("[\\w.:-]+") ? initial.computeIfAbsent(key, this::ask) : Optional.empty();
    }

    void enter(State state) {
        List.copyOf(changed.keySet()).stream()
                .filter(key -> !state.sent().containsKey(key))
                .forEach(this::restore);
        state.sent().forEach(this::set);
        if (!state.database().equals(database)) {
            use(state.database());
        }
    }

    /**
     * Hive's RESET leaves a key that has no default as it is, and nothing else unsets one. Most such keys only size
     * tasks and files, but with the others one script's SET would change what the next one reads.
     */
    void requireNoLeftoverSetting() {
        leftovers.removeIf(key -> ask(key).isEmpty());
        if (!leftovers.isEmpty()) {
            throw new CannotRun("Hive cannot unset " + String.join(" and ", leftovers)
                    + ", which was set for another statement; give it a value with --hiveconf");
        }
    }

    @Override
    public void close() {
        List<String> keys = new ArrayList<>(changed.keySet());
        // Last, because a server may refuse these as it did before.
        keys.addAll(switchedOff);
        try {
            keys.forEach(this::restore);
            if (!database.equals(firstDatabase)) {
                engine.executeRegardless("USE " + Name.quoted(firstDatabase));
            }
        } catch (CannotRun | SessionLostException unusable) {
            // The outcome is known by now, and the session's next user finds out.
        }
    }

    /** A constant for a call that reads the clock, the same in every run. */
    Optional<String> pinned(Expression.Call call) {
        if (!call.arguments().isEmpty()
                || !Set.of("current_timestamp", "current_date", "unix_timestamp")
                        .contains(call.name())) {
            return Optional.empty();
        }
        if (clock == null) {
            List<@Nullable String> now = engine.query("SELECT current_timestamp, current_date, unix_timestamp()")
                    .rows()
                    .get(0);
            clock = Map.of(
                    "current_timestamp", "CAST(" + Literal.quoted(String.valueOf(now.get(0))) + " AS timestamp)",
                    "current_date", "CAST(" + Literal.quoted(String.valueOf(now.get(1))) + " AS date)",
                    "unix_timestamp", "CAST(" + now.get(2) + " AS bigint)");
        }
        return Optional.ofNullable(clock.get(call.name()));
    }

    /**
     * Hive 2 has no result cache and refuses keys that it does not know. A server may also forbid the change, which
     * does no harm: Hive caches no statement that writes or reads a temporary table.
     */
    private void switchOff(String key) {
        if (initialValue(key).filter("true"::equalsIgnoreCase).isPresent()) {
            engine.ask("SET " + key + "=false");
            switchedOff.add(key);
        }
    }

    private void set(String key, String value) {
        if (!value.equals(changed.get(key))) {
            if (initialValue(key)
                    .filter(found -> !SettingKinds.survivesSet(found))
                    .isPresent()) {
                throw new CannotRun(
                        "the setting could not be restored afterwards, so the script goes on with the session's value");
            }
            engine.execute("SET " + key + "=" + value);
            changed.put(key, value);
            leftovers.remove(key);
        }
    }

    /** RESET would also drop a value that came from the URL. */
    private void restore(String key) {
        Optional<String> value = initialValue(key);
        if (value.isPresent()) {
            engine.putBack(key, value.get());
        } else {
            engine.executeRegardless("RESET " + key);
            if (SettingKinds.changesWhatIsRead(key)) {
                leftovers.add(key);
            }
        }
        changed.remove(key);
    }

    private void use(String wanted) {
        try {
            engine.execute("USE " + Name.quoted(wanted));
            database = wanted;
        } catch (CannotRun onlyInTheModel) {
            // The script may have created it. Every table's name is sent with its database, so nothing is misread.
        }
    }

    private Optional<String> ask(String key) {
        return engine.ask("SET " + key)
                .map(answer -> String.join("\n", answer.lines()))
                .filter(answer -> answer.startsWith(key + "="))
                .map(answer -> answer.substring(key.length() + 1));
    }
}
