package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.syntax.tree.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells the SQL of another database from HiveQL with a mistake in it. The marks are those that nobody writes in HiveQL out
 * of habit, which leaves out {@code ::} and the like: there, a syntax error is what the user needs to hear.
 */
public final class OtherDialect {
    private record Mark(String dialect, Pattern pattern) {
        Mark(String dialect, String pattern) {
            this(dialect, Pattern.compile(pattern, Pattern.CASE_INSENSITIVE));
        }
    }

    private static final List<Mark> MARKS = List.of(
            new Mark(
                    "MySQL",
                    "\\b(?:engine\\s*+=\\s*+(?:innodb|myisam)\\b|auto_increment\\b|default\\s++charset\\b"
                            + "|character\\s++set\\s++(?:utf8|gbk|latin1)|on\\s++update\\s++current_timestamp\\b)"),
            new Mark(
                    "PostgreSQL",
                    "\\b(?:owner\\s++to|create\\s++(?:sequence|extension|domain))\\b|\\\\c(?:onnect)?\\b"),
            new Mark("Trino", "\\bwith\\s*+\\(\\s*+format\\s*+="),
            new Mark("Doris", "\\bdistributed\\s++by\\s++hash\\b"));

    /** What only a script for Hive or Spark says. */
    private static final Pattern HIVE = Pattern.compile(
            "(?i)\\b(?:stored\\s++(?:as|by)|partitioned\\s++by|row\\s++format|tblproperties|insert\\s++overwrite|lateral\\s++view"
                    + "|set\\s++(?:hive|mapred|mapreduce|tez|spark)\\.|\\w\\s++string\\s*+(?:[,)]|comment\\b))");

    private static final Pattern CREATED_TABLE = Pattern.compile(
            "(?i)create\\s++(?:external\\s++)?+table\\s++(?:if\\s++not\\s++exists\\s++)?+(?:[`\"]?\\w++[`\"]?\\.)?+[`\"]?(\\w++)");

    private static final Pattern NAMED_TABLE = Pattern.compile(
            "(?i)\\b(?:tables?+(?:\\s++if\\s++exists)?+|into(?:\\s++table)?+|from|join|update)\\s++(?:[`\"]?\\w++[`\"]?\\.)?+[`\"]?(\\w++)");

    /** The dialect that a file is in, and the place that shows it. */
    public record Evidence(String dialect, Problem problem) {
        static Evidence of(String dialect, Matcher found, int offset, String what) {
            return new Evidence(
                    dialect,
                    new Problem(
                            new Span(offset + found.start(), offset + found.end()),
                            found.group().replaceAll("\\s+", " ") + " marks the " + what + " as written for "
                                    + dialect));
        }
    }

    private OtherDialect() {}

    /** The first mark of a script that is all for another database: it has such a mark, and no statement shows Hive. */
    public static Optional<Evidence> throughout(Script script) {
        return script.statements().stream()
                .flatMap(statement -> markOf(script.source(), statement, "file").stream())
                .findFirst()
                .filter(mark -> script.statements().stream()
                        .noneMatch(statement -> showsHive(script.source(), statement)
                                && markOf(script.source(), statement, "file").isEmpty()));
    }

    /**
     * With each statement unread that has another database's mark, or that names a table which only such a statement
     * creates, unless it shows Hive. An export's table often has the same name as the one in Hive that fills it.
     */
    public static Script setApart(Script script) {
        Source source = script.source();
        Map<Span, Evidence> foreign = new HashMap<>();
        Map<String, String> dialectByTable = new HashMap<>();
        for (Statement statement : script.statements()) {
            markOf(source, statement, "statement").ifPresent(mark -> {
                foreign.put(statement.span(), mark);
                tablesIn(source, statement, CREATED_TABLE).forEach(table -> dialectByTable.put(table, mark.dialect()));
            });
        }
        if (foreign.isEmpty()) {
            return script;
        }
        script.statements().stream()
                .filter(Statement.CreateTable.class::isInstance)
                .forEach(create -> tablesIn(source, create, CREATED_TABLE).forEach(dialectByTable::remove));
        for (Statement statement : script.statements()) {
            tablesIn(source, statement, NAMED_TABLE)
                    .filter(dialectByTable::containsKey)
                    .findFirst()
                    .filter(table -> !showsHive(source, statement))
                    .map(dialectByTable::get)
                    .ifPresent(dialect -> foreign.putIfAbsent(
                            statement.span(),
                            new Evidence(
                                    dialect,
                                    new Problem(
                                            statement.span(),
                                            "it names a table that this file creates in " + dialect))));
        }
        Map<Integer, Statement> sparkReadings = new HashMap<>(script.sparkReadings());
        sparkReadings.values().removeIf(reading -> foreign.containsKey(reading.span()));
        return new Script(
                source,
                script.statements().stream()
                        .map(statement -> Optional.ofNullable(foreign.get(statement.span()))
                                .<Statement>map(mark -> new Statement.Opaque(
                                        statement.span(), Optional.of(mark.problem()), Optional.of(mark.dialect())))
                                .orElse(statement))
                        .toList(),
                Map.copyOf(sparkReadings));
    }

    private static Stream<String> tablesIn(Source source, Statement statement, Pattern naming) {
        return naming.matcher(source.text(statement.span()))
                .results()
                .map(found -> found.group(1).toLowerCase(Locale.ROOT));
    }

    private static boolean showsHive(Source source, Statement statement) {
        return HIVE.matcher(source.text(statement.span())).find()
                && HIVE.matcher(withoutText(source, statement.span())).find();
    }

    /** In a statement that is no HiveQL, outside its strings, quoted names and comments. */
    private static Optional<Evidence> markOf(Source source, Statement statement, String what) {
        return statement instanceof Statement.Unparsed ? in(source, statement.span(), what) : Optional.empty();
    }

    private static Optional<Evidence> in(Source source, Span statement, String what) {
        String written = source.text(statement);
        if (MARKS.stream().noneMatch(mark -> mark.pattern().matcher(written).find())) {
            return Optional.empty();
        }
        String code = withoutText(source, statement);
        for (Mark mark : MARKS) {
            Matcher found = mark.pattern().matcher(code);
            if (found.find()) {
                return Optional.of(Evidence.of(mark.dialect(), found, statement.start(), what));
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
