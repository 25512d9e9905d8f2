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

    private void statement(Span span) {
        Source start = new Source(
                "", script.text(new Span(span.start(), Math.min(span.end(), span.start() + LONGEST_FIRST_WORD))));
        if (ScriptParser.isCommand(start)) {
            command(span);
        } else if (ScriptParser.startsLikeSql(start)) {
            new SqlReading(script, marking).read(span).ifPresent(this::command);
        } else {
            unknown(span);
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
    private void unknown(Span span) {
        boolean startsLine = script.indentation(span.start()).end() == span.start();
        Matcher first = in(FIRST_WORD, span);
        if (!startsLine && script.text().charAt(span.start() - 1) == ';') {
            marking.key(new Span(
                    span.start(), Math.min(span.end(), script.line(span.start()).end())));
        }
        boolean showsFirst = startsLine && first.lookingAt() && Shapes.hasOnlyPlainWords(first.group());
        new UnreadText(script, marking).read(showsFirst ? new Span(first.end(), span.end()) : span);
    }

    private Matcher in(Pattern pattern, Span span) {
        return pattern.matcher(script.text()).region(span.start(), span.end());
    }
}
