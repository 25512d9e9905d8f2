package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.Map;

/**
 * A parsed script, as Hive reads it. Comments and semicolons lie between the statements' spans.
 *
 * @param sparkReadings what Spark reads in place of some statements, by their offsets
 */
public record Script(Source source, List<Statement> statements, Map<Integer, Statement> sparkReadings) {
    /** As Spark reads it, where the forms that only Spark takes are no errors. */
    public Script onSpark() {
        return sparkReadings.isEmpty()
                ? this
                : new Script(
                        source,
                        statements.stream()
                                .map(statement -> sparkReadings.getOrDefault(
                                        statement.span().start(), statement))
                                .toList(),
                        Map.of());
    }

    public List<Problem> syntaxErrors() {
        return statements.stream()
                .filter(Statement.Unparsed.class::isInstance)
                .map(statement -> ((Statement.Unparsed) statement).problem())
                .toList();
    }
}
