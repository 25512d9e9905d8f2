package dev.hivetune.engine.local.session;

/** Names and strings as HiveQL spells them. */
public final class HiveText {
    private HiveText() {}

    public static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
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
