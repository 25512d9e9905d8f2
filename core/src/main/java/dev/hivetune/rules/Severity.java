package dev.hivetune.rules;

import java.util.Locale;

public enum Severity {
    /** The statement fails, or gives wrong rows. */
    ERROR,
    /** The statement is slower than it need be. */
    WARNING;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
