package dev.hivetune.shell.parse;

/** A shell script that hivetune cannot make sense of. */
public final class UnreadableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int offset;

    public UnreadableException(int offset, String message) {
        super(message);
        this.offset = offset;
    }

    public int offset() {
        return offset;
    }
}
