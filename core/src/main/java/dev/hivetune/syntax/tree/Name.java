package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import java.util.List;

/**
 * One identifier.
 *
 * @param text without its backticks
 * @param key the form in which Hive compares names. It is kept, since rules ask for it again and again.
 */
public record Name(Span span, String text, String key) {
    public Name(Span span, String text) {
        this(span, text, Placeholders.lowerCaseAround(text));
    }

    /** Any text as one identifier. */
    public static String quoted(String text) {
        return "`" + text.replace("`", "``") + "`";
    }

    /** With commas between them. */
    public static String quotedList(List<String> names) {
        return String.join(", ", names.stream().map(Name::quoted).toList());
    }

    /** One that only the catalog has, and that stands nowhere in the text. */
    public static Name unwritten(String text) {
        return new Name(Span.at(0), text);
    }

    public static List<String> keys(List<Name> names) {
        return names.stream().map(Name::key).toList();
    }
}
