package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;

/** One identifier; {@code text} is without its backticks. */
public record Name(Span span, String text) {
    /** The form in which Hive compares names. */
    public String key() {
        return Placeholders.lowerCaseAround(text);
    }
}
