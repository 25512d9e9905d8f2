package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import java.util.List;

/** A parsed script. Comments and semicolons lie between the statements' spans. */
public record Script(Source source, List<Statement> statements) {
    public List<Problem> syntaxErrors() {
        return statements.stream()
                .filter(Statement.Unparsed.class::isInstance)
                .map(statement -> ((Statement.Unparsed) statement).problem())
                .toList();
    }
}
