package dev.hivetune.syntax.parse;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises a file of Flink SQL, most of whose statements parse as HiveQL too. */
public final class FlinkSql {
    /** Flink quotes the names of its options, so its marks are looked for with the strings left in. */
    private static final Pattern MARKS = Pattern.compile(
            "(?i)'connector(?:\\.type)?+'(?=\\s*+=)|\\b(?:watermark\\s++for|statement\\s++set|as\\s++proctime|create\\s++catalog)\\b"
                    + "|\\bset\\s++'(?:execution|table|pipeline|parallelism|sql-client|state)\\.[\\w.-]++'");

    private static final List<String> MARK_WORDS =
            List.of("'connector", "watermark", "statement", "proctime", "catalog", "set '");

    private FlinkSql() {}

    /** The first of Flink's marks in a SET or in a statement that is not HiveQL, unless a comment or a string holds it. */
    public static Optional<OtherDialect.Evidence> evidenceIn(Source file) {
        String lowerCase = file.text().toLowerCase(Locale.ROOT);
        if (MARK_WORDS.stream().noneMatch(lowerCase::contains)
                || !MARKS.matcher(file.text()).find()) {
            return Optional.empty();
        }
        for (Statement statement : ScriptParser.parse(file).statements()) {
            if (statement instanceof Statement.Unparsed || statement instanceof Statement.SetVariable) {
                Matcher found = MARKS.matcher(file.text())
                        .region(statement.span().start(), statement.span().end());
                Set<Integer> starts = Lexeme.in(file, statement.span()).stream()
                        .map(lexeme -> lexeme.span().start())
                        .collect(toSet());
                while (found.find()) {
                    if (starts.contains(found.start())) {
                        return Optional.of(OtherDialect.Evidence.of("Flink", found, 0, "file"));
                    }
                }
            }
        }
        return Optional.empty();
    }
}
