package dev.hivetune.report;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.rules.Severity;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.regex.Pattern;

/** Findings and changes as lines for a terminal, in the {@code file:line:column:} form that editors follow. */
public final class TerminalReport {
    /** Of a longer line, only this many characters on each side of the caret are shown. */
    private static final int CONTEXT = 80;

    private TerminalReport() {}

    public static String diagnostic(Diagnostic diagnostic) {
        return "%s: %s: %s [%s]\n"
                        .formatted(
                                diagnostic.position(), diagnostic.severity(), diagnostic.message(), diagnostic.rule())
                + excerpt(diagnostic.source(), diagnostic.offset());
    }

    /** What {@code optimize} did to one script, and did not. */
    public static String optimized(Optimized result) {
        StringBuilder text = new StringBuilder();
        result.syntaxErrors().forEach(error -> text.append(diagnostic(error)));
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

    /** The line that holds an offset, with a caret under that place. */
    public static String excerpt(Source source, int offset) {
        Span line = source.line(offset);
        int at = Math.max(line.start(), Math.min(offset, line.end()));
        int start = Math.max(line.start(), at - CONTEXT);
        int end = Math.min(line.end(), at + CONTEXT);
        String before = printable((start > line.start() ? "…" : "") + source.text(new Span(start, at)));
        String after = printable(source.text(new Span(at, end)) + (end < line.end() ? "…" : ""));
        String margin =
                Pattern.compile("[^\t]+").matcher(before).replaceAll(run -> " ".repeat(Cells.width(run.group())));
        return "  " + before + after + "\n  " + margin + "^\n";
    }

    /** A script's control characters must not steer the terminal. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}&&[^\t]]", "?");
    }
}
