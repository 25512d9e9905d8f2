package dev.hivetune.rewrite.print;

import static java.util.Objects.requireNonNull;

/** A change that cannot be written without losing something of the user's. The message says what. */
public final class Unprintable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unprintable(String reason) {
        super(reason, null, false, false);
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
