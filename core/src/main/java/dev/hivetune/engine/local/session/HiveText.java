package dev.hivetune.engine.local.session;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.HiveType;
import dev.hivetune.syntax.tree.Name;
import java.util.Locale;
import java.util.stream.IntStream;

/** Types and strings as HiveQL spells them. */
public final class HiveText {
    private HiveText() {}

    /** A field's name may be a keyword. */
    public static String type(HiveType type) {
        if (!type.isComplex()) {
            return type.toString();
        }
        return IntStream.range(0, type.parts().size())
                .mapToObj(i ->
                        (type.names().isEmpty() ? "" : Name.quoted(type.names().get(i)) + ":")
                                + type(type.parts().get(i)))
                .collect(joining(
                        type.names().isEmpty() ? "," : ", ", type.kind().name().toLowerCase(Locale.ROOT) + "<", ">"));
    }

    public static String string(String text) {
        return "'" + escaped(text).replace("'", "\\'") + "'";
    }

    public static String escaped(String text) {
        StringBuilder escaped = new StringBuilder();
        text.chars()
                .forEach(character -> escaped.append(
                        switch (character) {
                            case '\\' -> "\\\\";
                            case '\t' -> "\\t";
                            case '\n' -> "\\n";
                            case '\r' -> "\\r";
                            default ->
                                character < ' ' ? "\\u%04X".formatted(character) : String.valueOf((char) character);
                        }));
        return escaped.toString();
    }
}
