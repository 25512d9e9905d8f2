package dev.hivetune.cli;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** A failure whose message is all that the user needs. It ends in exit code 2, with no stack trace. */
public final class UserError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UserError(String message) {
        super(message);
    }

    public static UserError of(String action, Object file, IOException cause) {
        return new UserError(describe(action, file, cause));
    }

    /** Java's own messages for the common cases are only the file's name. */
    public static String describe(String action, Object file, IOException cause) {
        String reason = cause instanceof FileSystemException known && known.getReason() != null
                ? known.getReason()
                : cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            reason = "no such file";
        } else if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        }
        return "cannot " + action + " " + file + ": " + reason;
    }
}
