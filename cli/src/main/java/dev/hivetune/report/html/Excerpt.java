package dev.hivetune.report.html;

import dev.hivetune.report.Secrets;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;

/** The line of a script that holds a place, without its secrets. */
record Excerpt(int line, String text) {
    /** This many characters on each side of the place are shown. */
    private static final int CONTEXT = 120;

    static Excerpt at(Secrets script, int offset) {
        Source source = script.source();
        Span line = source.line(offset);
        int at = Math.max(line.start(), Math.min(offset, line.end()));
        Span shown = new Span(Math.max(line.start(), at - CONTEXT), Math.min(line.end(), at + CONTEXT));
        String text =
                (shown.start() > line.start() ? "…" : "") + script.text(shown) + (shown.end() < line.end() ? "…" : "");
        return new Excerpt(source.position(line.start()).line(), text.strip());
    }

    CodeLine coloured() {
        return CodeLine.of(line, text, Span.at(0));
    }
}
