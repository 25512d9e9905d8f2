package dev.hivetune.hive.jdbc;

import java.net.UnknownHostException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the driver or the server said. It may quote the URL, so it has no cause and must be redacted before it is shown. */
public final class ServerFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final boolean sessionLost;

    private ServerFailure(String message, boolean sessionLost) {
        super(message);
        this.sessionLost = sessionLost;
    }

    static ServerFailure refused(@Nullable String message) {
        return new ServerFailure(Objects.requireNonNullElse(message, "the server gave no reason"), false);
    }

    static ServerFailure lost(String message) {
        return new ServerFailure(message, true);
    }

    /** The innermost reason says most: the driver wraps it in the URL, and Thrift often in nothing. */
    static ServerFailure lost(Throwable failure) {
        String reason = "the server closed the connection";
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UnknownHostException) {
                return lost("unknown host");
            }
            if (cause instanceof LinkageError) {
                return lost("the driver needs a class that is missing: " + cause.getMessage());
            }
            if (cause.getMessage() != null && !cause.getMessage().isBlank()) {
                reason = cause.getMessage().strip().replaceFirst("\\.$", "");
            }
        }
        return lost(reason);
    }

    /** Otherwise the server refused one request, and the session goes on. */
    public boolean isSessionLost() {
        return sessionLost;
    }
}
