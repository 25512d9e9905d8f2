package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Placeholders;
import dev.hivetune.syntax.Span;
import java.util.List;

/** One identifier; {@code text} is without its backticks. */
public record Name(Span span, String text) {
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

    /** The form in which Hive compares names. */
    public String key() {
        return Placeholders.lowerCaseAround(text);
    }
}
