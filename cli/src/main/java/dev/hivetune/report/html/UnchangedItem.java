package dev.hivetune.report.html;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.Words;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.sandbox.Skipped;

/** Something that was not changed: what was found, and why it stays or what the user could do. */
record UnchangedItem(Kind kind, Place place, String message, String reason, StatementExcerpt line) {
    enum Kind {
        ERROR("Errors", "error"),
        SUGGESTION("Suggestions", "suggestion"),
        LEFT_ALONE("Left alone", "left-alone");

        private final String title;
        private final String tone;

        Kind(String title, String tone) {
            this.title = title;
            this.tone = tone;
        }

        String title() {
            return title;
        }

        String tone() {
            return tone;
        }

        String counted(int count) {
            return this == LEFT_ALONE ? Words.number(count) + " left alone" : Words.count(count, tone);
        }
    }

    CodeLine excerpt() {
        return line.coloured();
    }

    /** Its message already holds the advice. */
    static UnchangedItem of(Diagnostic finding, Secrets secrets) {
        return of(finding, Kind.SUGGESTION, "", secrets);
    }

    static UnchangedItem of(Optimized.LeftAlone left, Secrets secrets) {
        return of(left.finding(), left.suggested() ? Kind.SUGGESTION : Kind.LEFT_ALONE, left.reason(), secrets);
    }

    static UnchangedItem of(Skipped skipped, Secrets secrets) {
        return new UnchangedItem(
                Kind.LEFT_ALONE,
                Place.of("not-measured", skipped.position()),
                "the statement was not run",
                secrets.hiddenIn(skipped.reason()),
                StatementExcerpt.at(secrets, skipped.statement().start()));
    }

    private static UnchangedItem of(Diagnostic finding, Kind unlessError, String reason, Secrets secrets) {
        return new UnchangedItem(
                finding.severity() == Severity.ERROR ? Kind.ERROR : unlessError,
                Place.of(finding),
                secrets.hiddenIn(finding.message()),
                secrets.hiddenIn(reason),
                StatementExcerpt.at(secrets, finding.offset()));
    }
}
