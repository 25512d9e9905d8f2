package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.syntax.Source;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Findings and changes as lines for a terminal, in the {@code file:line:column:} form that editors follow. */
public final class TerminalReport {

    /** A file in another dialect of SQL would bury what is said about the others. */
    private static final int SYNTAX_ERRORS_AMONG_OTHER_FILES = 5;

    /** Of a longer line, only this many characters on each side of the caret are shown. */
    private static final int SHOWN = 80;

    private static final Pattern NO_TABS = Pattern.compile("[^\t]+");

    private TerminalReport() {}

    /** Of syntax errors, which ask for no statistics. */
    public static String diagnostics(List<Diagnostic> diagnostics, boolean amongOtherFiles) {
        return diagnostics(diagnostics, amongOtherFiles, new StatisticsAdvice());
    }

    /** {@code statistics} takes over each message's {@code stats} command. */
    public static String diagnostics(
            List<Diagnostic> diagnostics, boolean amongOtherFiles, StatisticsAdvice statistics) {
        Function<Source, Secrets> secrets = Secrets.byFile();
        StringBuilder text = new StringBuilder();
        int syntaxErrors = 0;
        int limit = amongOtherFiles ? SYNTAX_ERRORS_AMONG_OTHER_FILES : Integer.MAX_VALUE;
        for (Diagnostic diagnostic : diagnostics) {
            if (!diagnostic.isSyntaxError() || ++syntaxErrors <= limit) {
                text.append(diagnostic(diagnostic, secrets.apply(diagnostic.source()), statistics));
            }
        }
        if (syntaxErrors > limit) {
            text.append(
                    "%s: %s syntax errors in all; check it alone to see the rest, or --exclude it if it is not HiveQL\n"
                            .formatted(diagnostics.get(0).source().name(), syntaxErrors));
        }
        return text.toString();
    }

    /** What {@code optimize} did to one script, and did not. */
    public static String optimized(
            Optimized result, Secrets secrets, boolean amongOtherFiles, StatisticsAdvice statistics) {
        UnaryOperator<String> shown = message -> statistics.takenFrom(secrets.hiddenIn(message));
        return diagnostics(result.syntaxErrors(), amongOtherFiles)
                + result.changes().stream().map(change -> change(change, shown)).collect(joining())
                + result.leftAlone().stream()
                        .map(left -> leftAlone(left, shown))
                        .collect(joining());
    }

    /** What {@code check --fix} did to one script. */
    public static String changes(Optimized result) {
        Secrets secrets = Secrets.in(result.original());
        return result.changes().stream()
                .map(change -> change(change, secrets::hiddenIn))
                .collect(joining());
    }

    /** Whether it only replaces punctuation. That has no strategy to choose, and no gain to estimate. */
    public static boolean isRepair(Optimized.Change change) {
        return change.strategy().equals("spelling");
    }

    /** The statement at an offset, as far as it is on that line, with a caret under the place. Nothing if it is no SQL. */
    public static String excerpt(Secrets script, int offset) {
        return script.quote(offset, SHOWN)
                .map(line -> "  " + line.text() + "\n  "
                        + NO_TABS.matcher(line.before()).replaceAll(run -> " ".repeat(Cells.width(run.group())))
                        + "^\n")
                .orElse("");
    }

    private static String diagnostic(Diagnostic diagnostic, Secrets secrets, StatisticsAdvice statistics) {
        return line(
                        diagnostic,
                        diagnostic.severity() + ": " + statistics.takenFrom(secrets.hiddenIn(diagnostic.message())))
                + excerpt(secrets, diagnostic.offset());
    }

    private static String change(Optimized.Change change, UnaryOperator<String> shown) {
        Diagnostic finding = change.finding();
        if (isRepair(change)) {
            return line(finding, "fixed: " + shown.apply(finding.message()));
        }
        return line(finding, "rewritten with strategy " + change.strategy())
                + "  why:     " + shown.apply(finding.message()) + "\n"
                + "  gain:    " + shown.apply(change.gain().text()) + "\n"
                + "  checked: " + shown.apply(change.evidence()) + "\n";
    }

    private static String leftAlone(Optimized.LeftAlone left, UnaryOperator<String> shown) {
        Diagnostic finding = left.finding();
        boolean saysWhat = left.suggested() || finding.severity() == Severity.ERROR;
        return line(
                finding,
                (left.suggested() ? finding.severity() : "left alone") + ": "
                        + (saysWhat ? shown.apply(finding.message()) + "; " : "")
                        + shown.apply(left.reason()));
    }

    private static String line(Diagnostic finding, String text) {
        return Cells.printable(finding.position().toString()) + ": " + text + " [" + finding.rule() + "]\n";
    }
}
