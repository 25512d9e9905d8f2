package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells the SQL of another database from HiveQL with a slip in it. The marks are those that nobody writes in HiveQL out
 * of habit, which leaves out {@code ::} and the like: there, a syntax error is what the user needs to hear.
 */
public final class OtherDialect {
    private record Mark(String dialect, Pattern pattern) {
        Mark(String dialect, String pattern) {
            this(dialect, Pattern.compile(pattern, Pattern.CASE_INSENSITIVE));
        }
    }

    private static final List<Mark> MARKS = List.of(
            new Mark("MySQL", "\\b(?:engine\\s*+=\\s*+(?:innodb|myisam)\\b|auto_increment\\b|default\\s++charset\\b)"),
            new Mark(
                    "PostgreSQL",
                    "\\b(?:owner\\s++to|create\\s++(?:sequence|extension|domain))\\b|\\\\c(?:onnect)?\\b"),
            new Mark("Trino", "\\bwith\\s*+\\(\\s*+format\\s*+="),
            new Mark("Doris", "\\bdistributed\\s++by\\s++hash\\b"));

    private OtherDialect() {}

    /** The first mark in a statement that is no HiveQL, outside its strings, quoted names and comments. */
    public static Optional<Problem> in(Script script) {
        return script.statements().stream()
                .filter(Statement.Unparsed.class::isInstance)
                .flatMap(statement -> in(script.source(), statement.span()).stream())
                .findFirst();
    }

    private static Optional<Problem> in(Source source, Span statement) {
        String written = source.text(statement);
        if (MARKS.stream().noneMatch(mark -> mark.pattern().matcher(written).find())) {
            return Optional.empty();
        }
        String code = withoutText(source, statement);
        for (Mark mark : MARKS) {
            Matcher found = mark.pattern().matcher(code);
            if (found.find()) {
                return Optional.of(new Problem(
                        new Span(statement.start() + found.start(), statement.start() + found.end()),
                        found.group().replaceAll("\\s+", " ") + " marks the file as written for " + mark.dialect()));
            }
        }
        return Optional.empty();
    }

    private static String withoutText(Source source, Span statement) {
        char[] code = source.text(statement).toCharArray();
        for (Lexeme lexeme : Lexeme.in(source, statement)) {
            int start = lexeme.span().start() - statement.start();
            if (lexeme.kind() == Lexeme.Kind.COMMENT || "'\"`".indexOf(code[start]) >= 0) {
                Arrays.fill(code, start, lexeme.span().end() - statement.start(), ' ');
            }
        }
        return new String(code);
    }
}
