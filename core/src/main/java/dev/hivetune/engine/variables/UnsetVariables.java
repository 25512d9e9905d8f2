package dev.hivetune.engine.variables;

import dev.hivetune.catalog.Settings;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.VariableReference;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the variables that have no value before any statement runs, so that a user learns of all at once. */
public final class UnsetVariables {
    private final Engine engine;
    private final Map<String, Optional<String>> inherited = new HashMap<>();
    private final Map<VariableReference, EngineException> unset = new LinkedHashMap<>();
    private Settings settings;

    private UnsetVariables(Engine engine, Settings start) {
        this.engine = engine;
        this.settings = start;
    }

    /** The failure at the first use of each. The engine is only asked for values, which a server may have of its own. */
    public static List<EngineException> in(List<Source> scripts, Engine engine, Settings start) {
        UnsetVariables search = new UnsetVariables(engine, start);
        if (scripts.stream().anyMatch(script -> script.text().contains("${"))) {
            scripts.forEach(
                    script -> ScriptParser.split(script).forEach(statement -> search.follow(script, statement)));
        }
        return List.copyOf(search.unset.values());
    }

    private void follow(Source script, Span statement) {
        Source text;
        try {
            Variables variables = new Variables(settings, name -> inherited.computeIfAbsent(name, this::ask));
            text = Expansion.of(script, statement, variables, unset::putIfAbsent)
                    .text();
        } catch (EngineException reportedWhenItRuns) {
            return;
        }
        if (ScriptParser.isCommand(text)) {
            for (Statement command : ScriptParser.parse(text).statements()) {
                if (command instanceof Statement.SetVariable set && set.value().isPresent()) {
                    settings = settings.with(set.key(), set.value().get());
                }
            }
        }
    }

    private Optional<String> ask(String name) {
        return Variables.askedWithSet(name, command -> {
            try {
                return Optional.of(String.join("\n", engine.query(command).lines()));
            } catch (SessionLostException lost) {
                throw lost;
            } catch (EngineException undefined) {
                return Optional.empty();
            }
        });
    }
}
