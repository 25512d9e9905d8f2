package dev.hivetune.syntax.parse;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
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

    /** Flink quotes the names of its options, so its marks are looked for with the strings left in. */
    private static final Pattern FLINK = Pattern.compile(
            "(?i)'connector(?:\\.type)?+'(?=\\s*+=)|\\b(?:watermark\\s++for|statement\\s++set|as\\s++proctime|create\\s++catalog)\\b"
                    + "|\\bset\\s++'(?:execution|table|pipeline|parallelism|sql-client|state)\\.[\\w.-]++'");

    private static final List<String> FLINK_WORDS =
            List.of("'connector", "watermark", "statement", "proctime", "catalog", "set '");

    /** The dialect that a file is in, and the place that shows it. */
    public record Evidence(String dialect, Problem problem) {
        static Evidence of(String dialect, Matcher found, int offset) {
            return new Evidence(
                    dialect,
                    new Problem(
                            new Span(offset + found.start(), offset + found.end()),
                            found.group().replaceAll("\\s+", " ") + " marks the file as written for " + dialect));
        }
    }

    private OtherDialect() {}

    /** The first of Flink's marks in a SET or in a statement that is no HiveQL, unless a comment or a string holds it. */
    public static Optional<Evidence> flinkIn(Source file) {
        String lowerCase = file.text().toLowerCase(Locale.ROOT);
        if (FLINK_WORDS.stream().noneMatch(lowerCase::contains)
                || !FLINK.matcher(file.text()).find()) {
            return Optional.empty();
        }
        for (Statement statement : ScriptParser.parse(file).statements()) {
            if (statement instanceof Statement.Unparsed || statement instanceof Statement.SetVariable) {
                Matcher found = FLINK.matcher(file.text())
                        .region(statement.span().start(), statement.span().end());
                Set<Integer> starts = Lexeme.in(file, statement.span()).stream()
                        .map(lexeme -> lexeme.span().start())
                        .collect(toSet());
                while (found.find()) {
                    if (starts.contains(found.start())) {
                        return Optional.of(Evidence.of("Flink", found, 0));
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** The first mark in a statement that is no HiveQL, outside its strings, quoted names and comments. */
    public static Optional<Evidence> in(Script script) {
        return script.statements().stream()
                .filter(Statement.Unparsed.class::isInstance)
                .flatMap(statement -> in(script.source(), statement.span()).stream())
                .findFirst();
    }

    private static Optional<Evidence> in(Source source, Span statement) {
        String written = source.text(statement);
        if (MARKS.stream().noneMatch(mark -> mark.pattern().matcher(written).find())) {
            return Optional.empty();
        }
        String code = withoutText(source, statement);
        for (Mark mark : MARKS) {
            Matcher found = mark.pattern().matcher(code);
            if (found.find()) {
                return Optional.of(Evidence.of(mark.dialect(), found, statement.start()));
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
