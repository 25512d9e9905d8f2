package dev.hivetune.verify.program;

import dev.hivetune.syntax.Position;

/** Something at one place in a script that keeps the verifier from a verdict. */
public final class Unverifiable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Position position;

    public Unverifiable(Position position, String cause) {
        super(cause, null, false, false);
        this.position = position;
    }

    public Position position() {
        return position;
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
