package dev.hivetune.optimize;

import dev.hivetune.catalog.Target;
import dev.hivetune.rewrite.Severity;
import dev.hivetune.syntax.Position;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import java.util.List;

/** A finding or a syntax error, at a place in a script as the user wrote it. */
public record Diagnostic(Source source, Span span, String rule, Severity severity, String message, Cure cure) {
    public static final String SYNTAX_ERROR = "syntax-error";
    public static final String UNREAD_SQL = "unread-sql";

    /** Who puts it right. */
    public enum Cure {
        BY_HAND,
        /** {@code check --fix} does. */
        REPAIR,
        /** {@code optimize} does, if the rewrite passes the gate. */
        REWRITE
    }

    /** A place in an embedded script becomes the place in its file. */
    public Diagnostic {
        span = source.spanInFile(span);
        source = source.file();
    }

    public Diagnostic(Source source, int offset, String rule, Severity severity, String message) {
        this(source, Span.at(offset), rule, severity, message, Cure.BY_HAND);
    }

    public static List<Diagnostic> syntaxErrors(Source source, Target target) {
        return syntaxErrors(source, ScriptParser.syntaxErrors(source, target.isSpark()));
    }

    public static List<Diagnostic> syntaxErrors(Script script) {
        return syntaxErrors(script.source(), script.syntaxErrors());
    }

    private static List<Diagnostic> syntaxErrors(Source source, List<Problem> problems) {
        return problems.stream().map(problem -> syntaxError(source, problem)).toList();
    }

    static Diagnostic syntaxError(Source source, Problem problem) {
        return new Diagnostic(source, problem.span(), SYNTAX_ERROR, Severity.ERROR, problem.message(), Cure.BY_HAND);
    }

    public int offset() {
        return span.start();
    }

    public Position position() {
        return source.position(offset());
    }

    public boolean isNote() {
        return severity == Severity.NOTE;
    }

    public boolean isSyntaxError() {
        return rule.equals(SYNTAX_ERROR);
    }
}
