package dev.hivetune.plan;

import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;

/** A statement that is invalid, or that cannot be run exactly as Hive would run it. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    public Refusal(Span span, String message) {
        super(message);
        this.problem = new Problem(span, message);
    }

    public Problem problem() {
        return problem;
    }
}
