package dev.hivetune.report.secrets;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Marks the free text of a HiveQL script, one statement at a time. It needs no tree, so a broken statement is read too. */
final class ScriptReading {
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
    private final Marking marking;

    private ScriptReading(Source script) {
        this.script = script;
        this.marking = new Marking(script);
    }

    static List<Marking.Mark> marks(Source script, List<Span> statements) {
        ScriptReading reading = new ScriptReading(script);
        int read = 0;
        for (Span statement : statements) {
            reading.comments(new Span(read, statement.start()));
            reading.statement(statement);
            read = statement.end();
        }
        reading.comments(new Span(read, script.text().length()));
        return reading.marking.marks();
    }

    static boolean isEngineKey(String key) {
        return ENGINE_KEY.matcher(key).matches();
    }

    private void comments(Span gap) {
        if (!script.text(gap).replace(";", "").isBlank()) {
            new SqlReading(script, marking).read(gap);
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
                new SqlReading(script, marking).read(line.through(span)).ifPresent(this::command);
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
            if (!isEngineKey(set.group(1)) || !Shapes.isLabel(set.group(2)) || marking.isNamed(value)) {
                marking.configuration(value);
            }
            // The value goes on, or a semicolon is missing.
            new UnreadText(script, marking).read(new Span(set.end(), span.end()));
        } else if (resource.matches()) {
            marking.data(new Span(resource.start(1), resource.end(1)));
        } else if (!in(RESET, span).matches() || !Shapes.hasOnlyPlainWords(script.text(span))) {
            Matcher command = in(COMMAND, span);
            if (command.matches()) {
                marking.key(new Span(command.start(1), command.end(1)));
            }
        }
    }

    /** A misspelt keyword, prose, or a shell's command. After another statement, also the rest of a value that has a semicolon. */
    private void unknown(Span line, boolean isFirst) {
        Matcher note = in(NOTE, line);
        Matcher word = in(FIRST_WORD, line);
        boolean startsLine = script.indentation(line.start()).end() == line.start();
        if (note.lookingAt()) {
            marking.prose(new Span(note.end(), line.end()));
        } else if (!startsLine && script.text().charAt(line.start() - 1) == ';') {
            marking.key(line);
        } else {
            boolean showsWord = isFirst && startsLine && word.lookingAt() && Shapes.hasOnlyPlainWords(word.group());
            new UnreadText(script, marking).read(showsWord ? new Span(word.end(), line.end()) : line);
        }
    }

    private Matcher in(Pattern pattern, Span span) {
        return pattern.matcher(script.text()).region(span.start(), span.end());
    }
}
