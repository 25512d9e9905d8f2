package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;

/** One identifier; {@code text} is without its backticks. */
public record Name(Span span, String text) {
    /** Any text as one identifier. */
    public static String quoted(String text) {
        return "`" + text.replace("`", "``") + "`";
    }

    /** The form in which Hive compares names. */
    public String key() {
        return Placeholders.lowerCaseAround(text);
    }
}
