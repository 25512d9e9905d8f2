package dev.hivetune.syntax.parse.build;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the text of a string literal means to Hive. */
final class StringLiterals {
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([01][0-7]{2})|(.))", Pattern.DOTALL);

    private StringLiterals() {}

    /** The value of one token, which may be several quoted pieces that touch. */
    static String value(String token) {
        StringBuilder value = new StringBuilder();
        int start = 0;
        while (start < token.length()) {
            int end = endOfPiece(token, start);
            String piece = token.substring(start + 1, end);
            value.append(piece.indexOf('\\') < 0 ? piece : unescape(piece));
            start = end + 1;
        }
        return value.toString();
    }

    private static int endOfPiece(String token, int start) {
        char quote = token.charAt(start);
        int last = token.length() - 1;
        for (int offset = start + 1; offset < last; offset++) {
            char next = token.charAt(offset + 1);
            if (token.charAt(offset) == '\\') {
                offset++;
            } else if (token.charAt(offset) == quote && (next == '\'' || next == '"')) {
                // A quote that no other piece follows belongs to a template's call.
                return offset;
            }
        }
        return last;
    }

    private static String unescape(String piece) {
        return ESCAPE.matcher(piece).replaceAll(escape -> {
            if (escape.group(3) != null) {
                return Matcher.quoteReplacement(escaped(escape.group(3)));
            }
            int code = escape.group(1) != null
                    ? Integer.parseInt(escape.group(1), 16)
                    : Integer.parseInt(escape.group(2), 8);
            return Matcher.quoteReplacement(String.valueOf((char) code));
        });
    }

    private static String escaped(String character) {
        return switch (character) {
            case "0" -> "\0";
            case "b" -> "\b";
            case "n" -> "\n";
            case "r" -> "\r";
            case "t" -> "\t";
            case "Z" -> "\u001A";
            // LIKE still needs these two backslashes.
            case "%", "_" -> "\\" + character;
            default -> character;
        };
    }
}
