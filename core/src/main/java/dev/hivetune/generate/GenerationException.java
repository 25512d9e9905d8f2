package dev.hivetune.generate;

/** A request for which no right script can be written. The message is for the user. */
public final class GenerationException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public GenerationException(String message) {
        super(message);
    }
}
