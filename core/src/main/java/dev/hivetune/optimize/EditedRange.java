package dev.hivetune.optimize;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;

/** Some consecutive statements before and after a rewrite, as two scripts that start in the same session. */
record EditedRange(Source before, Source after, Catalog session) {
    static EditedRange of(ScriptStatement first, Span statements, Edits edits) {
        Source source = first.source();
        Span hull = edits.hull(statements);
        return new EditedRange(
                new Source(source.name(), source.text(hull)),
                new Source(source.name(), edits.applyTo(source, hull)),
                first.catalog());
    }

    boolean stillParses() {
        return session.settings()
                .target()
                .read(ScriptParser.parse(after))
                .syntaxErrors()
                .isEmpty();
    }

    /** Whether the statements after the range would find other settings than before. */
    boolean leaksSettings() {
        return !settingsAfter(before).equals(settingsAfter(after));
    }

    boolean changesOnlySettings() {
        return otherStatements(before).equals(otherStatements(after));
    }

    /** RESET may lose a value, so it counts as a change. */
    private Settings settingsAfter(Source text) {
        Settings settings = session.settings();
        for (Statement statement : ScriptParser.parse(text).statements()) {
            if (statement instanceof Statement.SetVariable set && set.value().isPresent()) {
                settings = settings.with(set.key(), set.value().get());
            } else if (statement instanceof Statement.Reset reset) {
                settings = settings.with("reset " + reset.keys(), "");
            }
        }
        return settings.withoutSavedValues();
    }

    private static List<String> otherStatements(Source text) {
        return ScriptParser.parse(text).statements().stream()
                .filter(statement -> !isSetting(statement))
                .map(statement -> text.text(statement.span()))
                .toList();
    }

    private static boolean isSetting(Statement statement) {
        return statement instanceof Statement.SetVariable || statement instanceof Statement.Reset;
    }
}
