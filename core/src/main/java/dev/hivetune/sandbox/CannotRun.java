package dev.hivetune.sandbox;

/** A statement cannot be redirected, or the engine failed on it. The session goes on. */
public final class CannotRun extends RuntimeException {
    private static final long serialVersionUID = 1;

    CannotRun(String reason) {
        super(reason);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
