package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;

/**
 * Finds where DDL ends and starts again among the notes and shell commands that people paste between statements. To Hive
 * such text is part of the statement beside it. Only DDL is separated from it: a query may as well be the rest of a
 * statement whose first word is misspelt.
 */
final class PastedText {
    /** Searches may overlap, so they stop once they have read this many times the script's length. */
    private static final long MOST_READINGS = 8;

    private static final String DDL = """
            (?: (?:create|drop|alter) \\s++ (?:(?:or\\s++replace|external|temporary|transactional|managed)\\s++){0,2}
                (?:table|view|database|schema) \\s
              | use \\h++ \\S+? \\h*+ ; )
            """;

    private static final Pattern DDL_START = Pattern.compile("(?ix)" + DDL);

    /** The star of a path, as in {@code /logs/*}, opens no comment here. */
    private static final Pattern DDL_LINE_OR_COMMENT =
            Pattern.compile("(?ix) (?<=[\\r\\n]) [\\ \\t]*+ (" + DDL + ") | (?<!\\S) /\\*");

    /** What stands after it belongs to a statement of its own kind, or to the shell. */
    private static final Pattern TAKES_DDL =
            Pattern.compile("(?is)(?:explain|show)[a-z\\s]*+|.*(?:\\s-e\\s*+|\\w=)\"[^\"]*+");

    /** No clause starts so, which tells it from a misspelt one. */
    private static final Pattern NOTE_START = Pattern.compile(
            "[\\p{L}&&\\P{ASCII}]|[\\[【=*]|\\d++[.、)]|(?:hadoop|hdfs|hive|beeline|spark-sql|sqoop|sudo)\\h");

    private final Source source;
    private long read;

    PastedText(Source source) {
        this.source = source;
    }

    /** Whether a text is no statement at all, not even a misspelt one. */
    static boolean startsWith(Token first) {
        return !StatementKinds.startsSql(first)
                && !StatementKinds.startsCommand(first)
                && !StatementKinds.resemblesStart(first);
    }

    /**
     * The first later line of a statement that starts DDL.
     *
     * @param isCode whether an offset is outside strings; in a note, an apostrophe opens none
     */
    OptionalInt ddlInside(Span statement, IntPredicate isCode) {
        read += statement.end() - statement.start();
        if (read > MOST_READINGS * source.text().length()) {
            return OptionalInt.empty();
        }
        String text = source.text();
        // With its semicolon, by which USE is known.
        int end = Math.min(text.length(), statement.end() + 1);
        Matcher found = DDL_LINE_OR_COMMENT.matcher(text).useTransparentBounds(true);
        for (int from = statement.start() + 1;
                from < end && found.region(from, end).find(); ) {
            if (found.start(1) >= 0 && isCode.test(found.start(1))) {
                return TAKES_DDL
                                .matcher(text)
                                .region(statement.start(), found.start(1))
                                .matches()
                        ? OptionalInt.empty()
                        : OptionalInt.of(found.start(1));
            }
            from = found.start(1) >= 0 ? found.end() : endOfComment(found.end(), end);
        }
        return OptionalInt.empty();
    }

    /** Whether a line starts at an offset that surely is no part of the CREATE TABLE before it. */
    boolean followsDdl(int offset) {
        String text = source.text();
        return source.indentation(offset).end() == offset
                && Stream.of(DDL_START, NOTE_START)
                        .anyMatch(start -> start.matcher(text)
                                .region(offset, text.length())
                                .lookingAt());
    }

    boolean startsDdl(int offset) {
        return DDL_START
                .matcher(source.text())
                .region(offset, source.text().length())
                .lookingAt();
    }

    /** The part of a statement before an offset, without the blanks at its end. */
    Span before(Span statement, int offset) {
        int end = offset;
        while (end > statement.start() && Character.isWhitespace(source.text().charAt(end - 1))) {
            end--;
        }
        return new Span(statement.start(), end);
    }

    private int endOfComment(int start, int limit) {
        int offset = start;
        while (offset < limit && !source.text().startsWith("*/", offset)) {
            offset++;
        }
        return offset;
    }
}
