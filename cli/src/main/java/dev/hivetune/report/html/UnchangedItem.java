package dev.hivetune.report.html;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.Words;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.sandbox.Skipped;
import java.util.Locale;

/**
 * Something that was not changed: what was found, and why it stays or what the user could do.
 *
 * @param isFine a rule's pattern does no harm here, so this is no finding
 */
record UnchangedItem(
        Kind kind, FindingPlace place, String message, String reason, StatementExcerpt line, boolean isFine) {
    enum Kind {
        ERROR("Errors", "error"),
        SUGGESTION("Suggestions", "suggestion"),
        LEFT_ALONE("Left alone", "left-alone");

        private final String title;
        private final String cssClass;

        Kind(String title, String cssClass) {
            this.title = title;
            this.cssClass = cssClass;
        }

        String title() {
            return title;
        }

        String cssClass() {
            return cssClass;
        }

        String counted(long count) {
            return this == LEFT_ALONE
                    ? Words.number(count) + " left alone"
                    : Words.count(count, name().toLowerCase(Locale.ROOT));
        }
    }

    CodeLine excerpt() {
        return line.coloured();
    }

    /** Its message already holds the advice. */
    static UnchangedItem of(Diagnostic finding, Secrets secrets) {
        return of(finding, Kind.SUGGESTION, "", false, secrets);
    }

    static UnchangedItem of(Optimized.LeftAlone left, Secrets secrets) {
        return of(
                left.finding(),
                left.suggested() ? Kind.SUGGESTION : Kind.LEFT_ALONE,
                left.reason(),
                left.standing() == Optimized.Standing.HARMLESS,
                secrets);
    }

    static UnchangedItem of(Skipped skipped, Secrets secrets) {
        return new UnchangedItem(
                Kind.LEFT_ALONE,
                FindingPlace.of("not-measured", skipped.position()),
                "the statement was not run",
                secrets.hiddenIn(skipped.reason()),
                StatementExcerpt.at(secrets, skipped.statement().start()),
                false);
    }

    private static UnchangedItem of(
            Diagnostic finding, Kind unlessError, String reason, boolean isFine, Secrets secrets) {
        return new UnchangedItem(
                finding.severity() == Severity.ERROR ? Kind.ERROR : unlessError,
                FindingPlace.of(finding),
                secrets.hiddenIn(finding.message()),
                secrets.hiddenIn(reason),
                StatementExcerpt.at(secrets, finding.offset()),
                isFine);
    }
}
