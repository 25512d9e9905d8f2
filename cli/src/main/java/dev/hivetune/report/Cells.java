package dev.hivetune.report;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text as a terminal lays it out. */
public final class Cells {
    /** First and last of each range of characters that take two columns: East Asian scripts, full-width forms and emoji. */
    private static final int[][] WIDE = {
        {0x1100, 0x115F},
        {0x2E80, 0x303E},
        {0x3041, 0xA4CF},
        {0xAC00, 0xD7A3},
        {0xF900, 0xFAFF},
        {0xFE30, 0xFE6F},
        {0xFF01, 0xFF60},
        {0xFFE0, 0xFFE6},
        {0x1F300, 0x1FAFF},
        {0x20000, 0x3FFFD}
    };

    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private Cells() {}

    /** A value's control characters must neither break the table nor steer the terminal. */
    public static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group()) {
                            case "\n" -> "\\n";
                            case "\t" -> "\\t";
                            case "\r" -> "\\r";
                            default -> "\\%03o".formatted((int) found.group().charAt(0));
                        }));
    }

    public static int width(String text) {
        return text.codePoints().map(Cells::width).sum();
    }

    public static String padded(String text, int width) {
        return text + " ".repeat(width - width(text));
    }

    private static int width(int character) {
        if (character < 0x300) {
            return 1;
        }
        int category = Character.getType(character);
        if (category == Character.NON_SPACING_MARK
                || category == Character.ENCLOSING_MARK
                || category == Character.FORMAT) {
            return 0;
        }
        return Arrays.stream(WIDE).anyMatch(range -> range[0] <= character && character <= range[1]) ? 2 : 1;
    }
}
