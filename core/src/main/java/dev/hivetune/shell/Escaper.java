package dev.hivetune.shell;

import dev.hivetune.shell.parse.ShellQuoting;
import dev.hivetune.shell.parse.WordPart;
import java.util.regex.Pattern;

/**
 * Spells SQL so that the shell hands it on unchanged. {@code !} needs nothing: a script has no history expansion, and a
 * backslash before it would reach Hive.
 *
 * @param quoting any but {@link ShellQuoting#NONE}
 * @param lineBreak the file's line end, with the tabs that {@code <<-} strips
 * @param sparesBackslashes whether a backslash that needs no escape gets none, as is the author's habit
 */
record Escaper(ShellQuoting quoting, String lineBreak, boolean sparesBackslashes) {
    static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{\\w++}");

    /** A dollar sign before one of these starts no expansion, as in the JSON path {@code '$.a'}. */
    private static final String HARMLESS_AFTER_DOLLAR = ".') ";

    /** What follows the text is unknown, so a last backslash or dollar sign is always escaped. */
    String literal(String text) {
        StringBuilder spelt = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            spelt.append(character(text.charAt(i), i + 1 < text.length() ? text.charAt(i + 1) : '\\'));
        }
        return spelt.toString();
    }

    /** {@code next} is the character after it. */
    String expansion(WordPart.Expansion expansion, char next) {
        String spelling = expansion instanceof WordPart.Variable variable && continuesName(next)
                ? "${" + variable.name() + "}"
                : expansion.spelling();
        return quoting == ShellQuoting.DOCUMENT
                ? spelling
                : quoting.switchTo(ShellQuoting.DOUBLE) + spelling + ShellQuoting.DOUBLE.switchTo(quoting);
    }

    /** Quotes and backslashes inside an expansion mean something else under another quoting. */
    boolean canWrite(WordPart.Expansion expansion) {
        ShellQuoting target = quoting == ShellQuoting.DOCUMENT ? quoting : ShellQuoting.DOUBLE;
        return expansion.quoting() == target || expansion.spelling().chars().noneMatch(c -> "'\"\\".indexOf(c) >= 0);
    }

    static boolean continuesName(char character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }

    /** Each pair of backticks around a command takes one more level of backslashes. */
    static String inBackticks(String code, int pairs) {
        return pairs == 0 ? code : inBackticks(code.replace("\\", "\\\\").replace("`", "\\`"), pairs - 1);
    }

    private String character(char character, char next) {
        if (character == '\n') {
            return quoting == ShellQuoting.ANSI ? "\\n" : lineBreak;
        }
        boolean isEscaped =
                switch (quoting) {
                    case ANSI -> character == '\\' || character == '\'';
                    case DOUBLE, DOCUMENT -> quoting.isSpecial(character) && !mayStandBare(character, next);
                    default -> false;
                };
        if (quoting == ShellQuoting.SINGLE && character == '\'') {
            return "'\\''";
        }
        return (isEscaped ? "\\" : "") + character;
    }

    private boolean mayStandBare(char character, char next) {
        return character == '$'
                ? HARMLESS_AFTER_DOLLAR.indexOf(next) >= 0
                : character == '\\' && sparesBackslashes && !quoting.isSpecial(next);
    }
}
