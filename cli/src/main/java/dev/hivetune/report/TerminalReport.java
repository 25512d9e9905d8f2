package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.rules.Severity;
import dev.hivetune.syntax.Source;
import java.util.List;

/** Findings and changes as lines for a terminal, in the {@code file:line:column:} form that editors follow. */
public final class TerminalReport {

    /** A file in another dialect of SQL would bury what is said about the others. */
    private static final int SYNTAX_ERRORS_AMONG_OTHER_FILES = 5;

    private TerminalReport() {}

    /** Of one file. */
    public static String diagnostics(List<Diagnostic> diagnostics, boolean amongOtherFiles) {
        StringBuilder text = new StringBuilder();
        int syntaxErrors = 0;
        int limit = amongOtherFiles ? SYNTAX_ERRORS_AMONG_OTHER_FILES : Integer.MAX_VALUE;
        for (Diagnostic diagnostic : diagnostics) {
            if (!diagnostic.isSyntaxError() || ++syntaxErrors <= limit) {
                text.append(diagnostic(diagnostic));
            }
        }
        if (syntaxErrors > limit) {
            text.append(
                    "%s: %s syntax errors in all; check it alone to see the rest, or --exclude it if it is not HiveQL\n"
                            .formatted(diagnostics.get(0).source().name(), syntaxErrors));
        }
        return text.toString();
    }

    public static String diagnostic(Diagnostic diagnostic) {
        Surroundings place = Surroundings.of(diagnostic);
        return line(diagnostic, diagnostic.severity() + ": " + place.masked(diagnostic.message())) + place.excerpt();
    }

    /** What {@code optimize} did to one script, and did not. */
    public static String optimized(Optimized result, boolean amongOtherFiles) {
        StringBuilder text = new StringBuilder(diagnostics(result.syntaxErrors(), amongOtherFiles));
        result.changes().forEach(change -> text.append(change(change)));
        result.leftAlone().forEach(left -> text.append(leftAlone(left)));
        return text.toString();
    }

    /** The line that holds an offset, with a caret under that place and without its passwords. */
    public static String excerpt(Source source, int offset) {
        return Surroundings.of(source, offset).excerpt();
    }

    private static String change(Optimized.Change change) {
        Diagnostic finding = change.finding();
        Surroundings place = Surroundings.of(finding);
        return line(finding, "rewritten with " + change.strategy())
                + "  why:     " + place.masked(finding.message()) + "\n"
                + "  gain:    " + place.masked(change.gain().text()) + "\n"
                + "  checked: " + place.masked(change.evidence()) + "\n";
    }

    private static String leftAlone(Optimized.LeftAlone left) {
        Diagnostic finding = left.finding();
        Surroundings place = Surroundings.of(finding);
        boolean saysWhat = left.suggested() || finding.severity() == Severity.ERROR;
        return line(
                finding,
                (left.suggested() ? finding.severity() : "left alone") + ": "
                        + (saysWhat ? place.masked(finding.message()) + "; " : "") + place.masked(left.reason()));
    }

    private static String line(Diagnostic finding, String text) {
        return Cells.printable(finding.position().toString()) + ": " + text + " [" + finding.rule() + "]\n";
    }
}
