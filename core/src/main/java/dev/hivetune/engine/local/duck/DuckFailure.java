package dev.hivetune.engine.local.duck;

/** A statement failed while DuckDB was running it. The message is one line, fit to show. */
public final class DuckFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    DuckFailure(String message, Throwable cause) {
        super(message, cause);
    }
}
