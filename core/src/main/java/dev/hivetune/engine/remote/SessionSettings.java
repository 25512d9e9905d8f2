package dev.hivetune.engine.remote;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.variables.Variables;
import dev.hivetune.hive.jdbc.Operation;
import dev.hivetune.hive.jdbc.ServerFailure;
import dev.hivetune.hive.jdbc.ServerSession;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The session's variables: those that were set from here, and behind them the server's own. */
final class SessionSettings {

    private final ServerSession session;
    private final Map<String, Optional<String>> inherited = new HashMap<>();
    private Settings settings;

    SessionSettings(ServerSession session, Settings initial) {
        this.session = session;
        this.settings = initial;
        preferBareNames();
    }

    Variables variables() {
        return new Variables(settings, name -> inherited.computeIfAbsent(name, this::ask));
    }

    /** After the server has run the statement. */
    void follow(Source statement) {
        if (!ScriptParser.isCommand(statement)) {
            return;
        }
        for (Statement command : ScriptParser.parse(statement).statements()) {
            if (command instanceof Statement.SetVariable set && set.value().isPresent()) {
                settings = settings.with(set.key(), set.value().get());
            } else if (command instanceof Statement.Reset reset) {
                settings = settings.reset(reset.keys());
                inherited.clear();
                preferBareNames();
            }
        }
    }

    /** Otherwise the columns of {@code SELECT *} are named {@code t.x}. */
    private void preferBareNames() {
        if (!settings.isSet(HiveSetting.UNIQUE_COLUMN_NAMES)) {
            answerTo("SET " + HiveSetting.UNIQUE_COLUMN_NAMES + "=false");
        }
    }

    private Optional<String> ask(String name) {
        return Variables.askedWithSet(name, this::answerTo);
    }

    /** Empty if the server refuses: the name is undefined or hidden, or may not be set. */
    private Optional<String> answerTo(String command) {
        try (Operation operation = session.start(command, 0)) {
            if (!operation.await(false).hasResult()) {
                return Optional.empty();
            }
            return Optional.of(operation.rows(operation.columns()).stream()
                    .map(row -> Objects.toString(row.get(0), ""))
                    .collect(joining("\n")));
        } catch (ServerFailure e) {
            if (e.isSessionLost()) {
                throw e;
            }
            return Optional.empty();
        }
    }
}
