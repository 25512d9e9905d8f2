package dev.hivetune.generate;

import dev.hivetune.syntax.Source;

/** A request for which no right script can be written. The message is for the user. */
public final class GenerationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Source quoted;

    public GenerationException(String message) {
        this(message, new Source("", ""));
    }

    GenerationException(String message, Source quoted) {
        super(message);
        this.quoted = quoted;
    }

    /** The script that the message may quote, whose secrets must be masked before it is shown. */
    public Source quoted() {
        return quoted;
    }
}
