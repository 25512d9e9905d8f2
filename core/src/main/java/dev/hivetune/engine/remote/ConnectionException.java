package dev.hivetune.engine.remote;

/** A server cannot be reached, or its URL is malformed. The message holds no credentials. */
public final class ConnectionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    ConnectionException(String message) {
        super(message);
    }
}
