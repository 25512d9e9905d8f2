package dev.hivetune.optimize;

import dev.hivetune.shell.Wrapper;
import dev.hivetune.syntax.Edits;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.function.IntUnaryOperator;

/**
 * The text that one change replaced, and what it put there. Where changes are nested, {@code before} already holds the
 * earlier ones.
 *
 * @param line where {@code before} starts in the original
 */
public record Diff(int line, String before, String after) {
    /** The rest of a longer line is left out: a script on one line would be copied for each of its changes. */
    private static final int MOST_CONTEXT = 200;

    /** The edits with the rest of {@code extent}, in whole lines of SQL. {@code originalLine} takes an offset of the source. */
    static Diff of(Source source, Span extent, Edits edits, IntUnaryOperator originalLine) {
        Span hull = edits.hull(extent);
        int lineStart = Math.min(hull.start(), source.line(hull.start()).start());
        int lineEnd = Math.max(hull.end(), source.line(hull.end()).end());
        // Around SQL in a shell script stands the command, which may hold a password.
        int context = Wrapper.isOne(source) ? 0 : MOST_CONTEXT;
        boolean startsLine = source.indentation(hull.start()).end() == hull.start();
        Span shown = new Span(
                startsLine || hull.start() - lineStart <= context ? lineStart : hull.start(),
                lineEnd - hull.end() <= context ? lineEnd : hull.end());
        return new Diff(originalLine.applyAsInt(shown.start()), source.text(shown), edits.applyTo(source, shown));
    }
}
