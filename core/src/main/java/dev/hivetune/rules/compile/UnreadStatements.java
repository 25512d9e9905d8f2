package dev.hivetune.rules.compile;

import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a script's unread statements may have done, which the catalog could not follow. */
final class UnreadStatements {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Pattern OF_ANYTHING =
            Pattern.compile("(?i)(source|use|declare|execute|!\\s*(run|source))\\b|[${]");
    private static final Pattern OF_NAMED_TABLES = Pattern.compile("(?i)(alter|create|replace|import|cache)\\b");
    private static final Pattern OF_FUNCTIONS = Pattern.compile("(?i)(add\\s+jars?|reload|create\\s[^(]*?function)\\b");

    /** Each is the index of the first such statement. */
    private final Map<String, Integer> mentions = new HashMap<>();

    private int anything = Integer.MAX_VALUE;
    private int functions = Integer.MAX_VALUE;

    UnreadStatements(Script script) {
        for (int index = 0; index < script.statements().size(); index++) {
            Statement statement = script.statements().get(index);
            if (statement instanceof Statement.Opaque || statement instanceof Statement.Unparsed) {
                note(index, script.source().text(statement.span()));
            }
        }
    }

    private void note(int index, String text) {
        if (OF_ANYTHING.matcher(text).lookingAt()) {
            anything = Math.min(anything, index);
        } else if (OF_FUNCTIONS.matcher(text).lookingAt()) {
            functions = Math.min(functions, index);
        } else if (OF_NAMED_TABLES.matcher(text).lookingAt()) {
            WORD.matcher(text.toLowerCase(Locale.ROOT))
                    .results()
                    .forEach(word -> mentions.putIfAbsent(word.group(), index));
        }
    }

    boolean mayHaveChangedTablesOf(ScriptStatement statement) {
        return anything < statement.index()
                || Stream.concat(statement.reads().stream(), statement.writes().stream())
                        .anyMatch(table -> mentions.getOrDefault(table.name(), Integer.MAX_VALUE) < statement.index());
    }

    boolean mayHaveAddedFunctionsFor(ScriptStatement statement) {
        return Math.min(anything, functions) < statement.index();
    }
}
