package dev.hivetune.engine;

/** A server cannot be reached, or its URL is malformed. The message holds no credentials. */
public final class ConnectionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public ConnectionException(String message) {
        super(message);
    }
}
