package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.regex.Pattern;

/** The text near one place of a script, as far as it is needed to show that place without its secrets. */
record Surroundings(Source source, int offset, int from, Secrets secrets) {
    /** Of a longer line, only this many characters on each side of the caret are shown. */
    private static final int SHOWN = 80;

    /** The option or key that marks a secret may stand this far outside what is shown, on another line too. */
    private static final int SECRET_CONTEXT = 200;

    private static final Pattern NO_TABS = Pattern.compile("[^\t]+");

    static Surroundings of(Diagnostic diagnostic) {
        return of(diagnostic.source(), diagnostic.offset());
    }

    static Surroundings of(Source source, int offset) {
        Span line = source.line(offset);
        int at = Math.max(line.start(), Math.min(offset, line.end()));
        int from = Math.max(0, at - SHOWN - SECRET_CONTEXT);
        int to = Math.min(source.text().length(), at + SHOWN + SECRET_CONTEXT);
        return new Surroundings(
                source, at, from, Secrets.in(new Source(source.name(), source.text(new Span(from, to)))));
    }

    /** What is said about the place, which may quote it. */
    String masked(String message) {
        return secrets.hiddenIn(message);
    }

    /** The place's line, with a caret under it. */
    String excerpt() {
        Span line = source.line(offset);
        int start = Math.max(line.start(), offset - SHOWN);
        int end = Math.min(line.end(), offset + SHOWN);
        String before = (start > line.start() ? "…" : "") + secrets.text(new Span(start - from, offset - from));
        String after = secrets.text(new Span(offset - from, end - from)) + (end < line.end() ? "…" : "");
        String margin = NO_TABS.matcher(before).replaceAll(run -> " ".repeat(Cells.width(run.group())));
        return "  " + before + after + "\n  " + margin + "^\n";
    }
}
