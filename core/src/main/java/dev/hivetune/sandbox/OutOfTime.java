package dev.hivetune.sandbox;

/** The budget ended, or a run passed its own limit. The statement was cancelled, or never sent. */
public final class OutOfTime extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfTime() {
        super("the budget ended");
    }
}
