package dev.hivetune.syntax.parse.build;

import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;

/** Ends the reading of one statement. */
public final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    public SyntaxException(Span span, String message) {
        super(message);
        this.problem = new Problem(span, message);
    }

    public static SyntaxException pastLimit(Span span, int limit, String counted) {
        return new SyntaxException(span, Limits.exceeded(limit, counted));
    }

    public Problem problem() {
        return problem;
    }
}
