package dev.hivetune.syntax;

import java.util.Optional;

/** The characters that web pages and input methods put in place of HiveQL's own. */
public final class Typography {
    private static final String FULL_WIDTH = "！％＆（）＊＋，－．／０１２３４５６７８９：；＜＝＞［］＾＿｜～";
    private static final int FULL_WIDTH_DISTANCE = '！' - '!';

    private Typography() {}

    /** The straight quote that a quote of any shape stands for. */
    public static Optional<Character> quote(int character) {
        if ("'‘’‚‛′＇".indexOf(character) >= 0) {
            return Optional.of('\'');
        }
        return "\"“”„‟″＂".indexOf(character) >= 0 ? Optional.of('"') : Optional.empty();
    }

    /** Empty for a plain character, and for a long dash, which may have been a minus or the start of a comment. */
    public static Optional<String> plain(int character) {
        if (FULL_WIDTH.indexOf(character) >= 0) {
            return Optional.of(Character.toString(character - FULL_WIDTH_DISTANCE));
        }
        if (character != ' ' && Character.getType(character) == Character.SPACE_SEPARATOR) {
            return Optional.of(" ");
        }
        return switch (character) {
            case '\u200B', '\u2060' -> Optional.of("");
            case '−' -> Optional.of("-");
            case '≠' -> Optional.of("<>");
            case '≤' -> Optional.of("<=");
            case '≥' -> Optional.of(">=");
            default -> Optional.empty();
        };
    }
}
