package dev.hivetune.report.secrets;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Marks the free text of a HiveQL script, one statement at a time. It needs no tree, so a broken statement is read too. */
final class ScriptScanner {
    private static final int LONGEST_FIRST_WORD = 40;

    private static final Pattern SET = Pattern.compile("(?i)set[\\s\\h]++([^\\s=＝;]++)\\h*+[=＝]([^\\r\\n；]*+)");

    /** The settings of the engines themselves, as against those of connectors, and variables. */
    private static final Pattern ENGINE_KEY =
            Pattern.compile("(?i)(?:hiveconf:)?(?:hive|mapred|mapreduce|tez|orc|parquet|spark\\.sql)\\.[\\w.-]++");

    private static final Pattern RESET = Pattern.compile("(?i)(?:re)?set[\\w\\s.:-]*+");
    private static final Pattern RESOURCE = Pattern.compile("(?is)(?:add\\s++\\w++|source)\\s++(.*+)");
    private static final Pattern COMMAND = Pattern.compile("(?s)!?\\w*+(.*+)");
    private static final Pattern NOTE = Pattern.compile("#++(?!\\p{Graph})|－－");
    private static final Pattern FIRST_WORD = Pattern.compile("\\p{L}++(?![\\p{Graph}&&[^;]])");

    private final Source script;
    private final SecretMarks secretMarks;

    private ScriptScanner(Source script) {
        this.script = script;
        this.secretMarks = new SecretMarks(script);
    }

    static List<SecretMarks.Mark> marks(Source script, List<Span> statements) {
        ScriptScanner scanner = new ScriptScanner(script);
        int read = 0;
        for (Span statement : statements) {
            scanner.comments(new Span(read, statement.start()));
            scanner.statement(statement);
            read = statement.end();
        }
        scanner.comments(new Span(read, script.text().length()));
        return scanner.secretMarks.marks();
    }

    static boolean isEngineKey(String key) {
        return ENGINE_KEY.matcher(key).matches();
    }

    private void comments(Span gap) {
        if (!script.text(gap).replace(";", "").isBlank()) {
            new SqlScanner(script, secretMarks).read(gap);
        }
    }

    /** Notes without a semicolon are part of the statement after them, which is read as usual from its first line on. */
    private void statement(Span span) {
        int start = span.start();
        while (start < span.end()) {
            Span line = new Span(
                    start,
                    Math.max(start + 1, Math.min(span.end(), script.line(start).end())));
            Source opening =
                    new Source("", script.text(new Span(start, Math.min(line.end(), start + LONGEST_FIRST_WORD))));
            if (ScriptParser.isCommand(opening)) {
                command(line.through(span));
                return;
            } else if (ScriptParser.startsLikeSql(opening)) {
                new SqlScanner(script, secretMarks).read(line.through(span)).ifPresent(this::command);
                return;
            }
            unknown(line, start == span.start());
            start = line.end();
            while (start < span.end() && Character.isWhitespace(script.text().charAt(start))) {
                start++;
            }
        }
    }

    private void command(Span span) {
        Matcher set = in(SET, span);
        Matcher resource = in(RESOURCE, span);
        if (set.lookingAt()) {
            Span value = new Span(set.start(2), set.end(2));
            if (!isEngineKey(set.group(1)) || !TextShapes.isLabel(set.group(2)) || secretMarks.isNamed(value)) {
                secretMarks.configuration(value);
            }
            // The value goes on, or a semicolon is missing.
            new UnparsedTextScanner(script, secretMarks).read(new Span(set.end(), span.end()));
        } else if (resource.matches()) {
            secretMarks.data(new Span(resource.start(1), resource.end(1)));
        } else if (!in(RESET, span).matches() || !TextShapes.hasOnlyPlainWords(script.text(span))) {
            Matcher command = in(COMMAND, span);
            if (command.matches()) {
                secretMarks.key(new Span(command.start(1), command.end(1)));
            }
        }
    }

    /** A misspelt keyword, prose, or a shell's command. After another statement, also the rest of a value that has a semicolon. */
    private void unknown(Span line, boolean isFirst) {
        Matcher note = in(NOTE, line);
        Matcher word = in(FIRST_WORD, line);
        boolean startsLine = script.indentation(line.start()).end() == line.start();
        if (note.lookingAt()) {
            secretMarks.prose(new Span(note.end(), line.end()));
        } else if (!startsLine && script.text().charAt(line.start() - 1) == ';') {
            secretMarks.key(line);
        } else {
            boolean showsWord = isFirst && startsLine && word.lookingAt() && TextShapes.hasOnlyPlainWords(word.group());
            new UnparsedTextScanner(script, secretMarks).read(showsWord ? new Span(word.end(), line.end()) : line);
        }
    }

    private Matcher in(Pattern pattern, Span span) {
        return pattern.matcher(script.text()).region(span.start(), span.end());
    }
}
