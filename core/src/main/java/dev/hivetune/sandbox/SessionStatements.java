package dev.hivetune.sandbox;

import dev.hivetune.catalog.Settings;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The statements that change only the session: USE, SET, RESET, macros, and trusted jars and functions. */
record SessionStatements(GuardedEngine engine, SharedSession session, Protection protection) {

    /** Empty for any other statement. */
    Optional<State> after(Parsed parsed, State state) {
        Statement statement = parsed.statement();
        if (statement instanceof Statement.Use use) {
            return Optional.of(state.using(use.database().key()));
        } else if (statement instanceof Statement.SetVariable set) {
            return Optional.of(
                    set.value().map(value -> set(state, set.key(), value)).orElse(state));
        } else if (statement instanceof Statement.Reset reset) {
            return Optional.of(reset(state, reset.keys()));
        } else if (statement instanceof Statement.CreateMacro macro) {
            engine.execute(parsed.text());
            return Optional.of(state.withFunction(macro.name().key(), true));
        } else if (!AllowList.loadsCode(parsed.source(), statement)) {
            return Optional.empty();
        } else if (!protection.trustsCode()) {
            throw new CannotRun("it loads code, whose effects cannot be redirected" + ForeignCode.REMEDY);
        }
        engine.execute(parsed.text());
        return Optional.of(state);
    }

    private State set(State state, String written, String value) {
        String key = Settings.withoutNamespace(written);
        State after = state.withSettings(state.settings().with(key, value));
        if (!SettingKinds.concernsTheEngine(key)) {
            return after;
        }
        if (!SettingKinds.maySend(key, value)) {
            throw new CannotRun("this setting is not known to be safe, so the script goes on without it");
        }
        // At once, so that a refusal is laid to this statement.
        State sent = after.sending(key, value);
        session.enter(sent);
        return sent;
    }

    /** Back to what the session started with. */
    private State reset(State state, List<String> keys) {
        Map<String, String> sent = new HashMap<>(state.sent());
        sent.keySet().removeIf(key -> keys.isEmpty() || keys.contains(key));
        return state.withSent(sent).withSettings(state.settings().resetTo(protection.settings(), keys));
    }
}
