package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.rules.Severity;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.regex.Pattern;

/** Findings and changes as lines for a terminal, in the {@code file:line:column:} form that editors follow. */
public final class TerminalReport {
    /** Of a longer line, only this many characters on each side of the caret are shown. */
    private static final int CONTEXT = 80;

    /** The option or key that marks a secret may stand this far outside what is shown. */
    private static final int SECRET_CONTEXT = 200;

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
        return "%s: %s: %s [%s]\n"
                        .formatted(
                                diagnostic.position(), diagnostic.severity(), diagnostic.message(), diagnostic.rule())
                + excerpt(diagnostic.source(), diagnostic.offset());
    }

    /** What {@code optimize} did to one script, and did not. */
    public static String optimized(Optimized result, boolean amongOtherFiles) {
        StringBuilder text = new StringBuilder(diagnostics(result.syntaxErrors(), amongOtherFiles));
        for (Optimized.Change change : result.changes()) {
            Diagnostic finding = change.finding();
            text.append("%s: rewritten with %s [%s]\n".formatted(finding.position(), change.strategy(), finding.rule()))
                    .append("  why:     " + finding.message() + "\n")
                    .append("  gain:    " + change.gain().text() + "\n")
                    .append("  checked: " + change.evidence() + "\n");
        }
        for (Optimized.LeftAlone left : result.leftAlone()) {
            Diagnostic finding = left.finding();
            if (left.suggested()) {
                text.append("%s: %s: %s; %s [%s]\n"
                        .formatted(
                                finding.position(),
                                finding.severity(),
                                finding.message(),
                                left.reason(),
                                finding.rule()));
                continue;
            }
            String fault = finding.severity() == Severity.ERROR ? finding.message() + "; " : "";
            text.append(
                    "%s: left alone: %s%s [%s]\n".formatted(finding.position(), fault, left.reason(), finding.rule()));
        }
        return text.toString();
    }

    /** The line that holds an offset, with a caret under that place and without its passwords. */
    public static String excerpt(Source source, int offset) {
        Span line = source.line(offset);
        int at = Math.max(line.start(), Math.min(offset, line.end()));
        int start = Math.max(line.start(), at - CONTEXT);
        int end = Math.min(line.end(), at + CONTEXT);
        int from = Math.max(line.start(), start - SECRET_CONTEXT);
        Secrets secrets = Secrets.in(new Source(
                source.name(), source.text(new Span(from, Math.min(line.end(), end + SECRET_CONTEXT)))));
        String before = printable((start > line.start() ? "…" : "") + secrets.text(new Span(start - from, at - from)));
        String after = printable(secrets.text(new Span(at - from, end - from)) + (end < line.end() ? "…" : ""));
        String margin =
                Pattern.compile("[^\t]+").matcher(before).replaceAll(run -> " ".repeat(Cells.width(run.group())));
        return "  " + before + after + "\n  " + margin + "^\n";
    }

    /** A script's control characters must not steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}&&[^\t]]", "?");
    }
}
