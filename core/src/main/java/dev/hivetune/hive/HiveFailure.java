package dev.hivetune.hive;

/** Hive's code turned something down: a type, a function's arguments or a value. */
public final class HiveFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    public HiveFailure(String message) {
        super(message);
    }

    /** Hive wraps its exceptions many times over, so the message takes the innermost reason. */
    public HiveFailure(String subject, Throwable cause) {
        super(subject + ": " + reason(cause), cause);
    }

    private static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        if (cause != null && cause.getMessage() != null) {
            return reason(cause);
        }
        if (failure instanceof ClassNotFoundException) {
            // Hadoop says "Class x not found", where Java gives the bare name.
            return "the class " + String.valueOf(failure.getMessage()).replaceAll("^Class | not found$", "")
                    + " is missing";
        }
        String message = failure.getMessage();
        // The JSON parser adds a line with its place in the one row that it was given.
        return message == null
                ? failure.getClass().getSimpleName()
                : message.replaceFirst("\\s+at \\[Source: .*]$", "").strip();
    }
}
