package dev.hivetune.generate;

import dev.hivetune.syntax.tree.Expression;
import java.util.Locale;
import java.util.regex.Pattern;

/** A column's name as the user gave it on the command line. */
public final class ColumnArgument {
    /** Hive refuses the first three in a column's name, and clients act on the others even between backticks. */
    private static final Pattern UNUSABLE_IN_NAME = Pattern.compile("[.:,;\\p{Cc}]|\\$\\{");

    private ColumnArgument() {}

    /** In the lower case that Hive keeps. */
    public static String parse(String given) {
        if (given.isBlank()
                || !given.equals(given.strip())
                || UNUSABLE_IN_NAME.matcher(given).find()) {
            throw new GenerationException(Expression.Literal.quoted(given)
                    + " cannot name a column: it is blank, starts or ends with a space, or holds one of . : , ; ${");
        }
        return given.toLowerCase(Locale.ROOT);
    }
}
