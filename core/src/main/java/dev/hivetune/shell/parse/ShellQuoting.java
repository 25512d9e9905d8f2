package dev.hivetune.shell.parse;

/** What surrounds a part of a word, and so which characters mean something there. */
public enum ShellQuoting {
    NONE("", ""),
    DOUBLE("\"", "\""),
    SINGLE("'", "'"),
    /** {@code $'…'}, with C's escapes. */
    ANSI("$'", "'"),
    /** {@code <<END}: as in double quotes, but a double quote is a letter. */
    DOCUMENT("", ""),
    /** {@code <<'END'}: every character stands for itself. */
    RAW_DOCUMENT("", "");

    private final String opening;
    private final String closing;

    ShellQuoting(String opening, String closing) {
        this.opening = opening;
        this.closing = closing;
    }

    /** What must be written, inside a word, to pass from this quoting to another. */
    public String switchTo(ShellQuoting next) {
        return next == this ? "" : closing + next.opening;
    }

    /** Whether a backslash before the character is removed, in double quotes or a here-document. */
    public boolean isSpecial(char character) {
        return "$`\\\n".indexOf(character) >= 0 || (character == '"' && this == DOUBLE);
    }
}
