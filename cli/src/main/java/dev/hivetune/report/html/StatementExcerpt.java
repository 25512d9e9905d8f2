package dev.hivetune.report.html;

import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Span;

/** The statement at a place, as far as it is on that line, without its secrets. */
record StatementExcerpt(int line, String text) {
    /** This many characters on each side of the place are shown. */
    private static final int CONTEXT = 120;

    static StatementExcerpt at(Secrets script, int offset) {
        String text = script.quote(offset, CONTEXT).map(Secrets.Quotation::text).orElse("");
        return new StatementExcerpt(script.source().position(offset).line(), text.strip());
    }

    CodeLine coloured() {
        return CodeLine.of(line, text, Span.at(0));
    }
}
