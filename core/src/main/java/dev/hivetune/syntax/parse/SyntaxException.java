package dev.hivetune.syntax.parse;

import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;

/** Ends the reading of one statement. */
final class SyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    SyntaxException(Span span, String message) {
        super(message);
        this.problem = new Problem(span, message);
    }

    static SyntaxException pastLimit(Span span, int limit, String counted) {
        return new SyntaxException(span, Limits.exceeded(limit, counted));
    }

    Problem problem() {
        return problem;
    }
}
