package dev.hivetune.shell.parse;

import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Span;

/** A shell script that hivetune cannot make sense of, or that is past a limit. */
public final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int offset;
    private final boolean pastLimit;

    public UnreadableException(int offset, String message) {
        this(offset, message, false);
    }

    private UnreadableException(int offset, String message, boolean pastLimit) {
        super(message);
        this.offset = offset;
        this.pastLimit = pastLimit;
    }

    public static UnreadableException pastLimit(int offset, int limit, String counted) {
        return new UnreadableException(offset, Limits.exceeded(limit, counted), true);
    }

    public Problem problem() {
        return new Problem(
                Span.at(offset),
                pastLimit ? String.valueOf(getMessage()) : "the shell script cannot be read, since " + getMessage());
    }

    public boolean isPastLimit() {
        return pastLimit;
    }
}
