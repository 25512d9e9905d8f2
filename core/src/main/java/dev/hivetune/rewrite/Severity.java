package dev.hivetune.rewrite;

import java.util.Locale;

public enum Severity {
    /** The statement fails, or gives wrong rows. */
    ERROR,
    /** The statement is slower than it need be, or likely not what was meant. */
    WARNING,
    /** No fault: hivetune only says what it could not look at. */
    NOTE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
