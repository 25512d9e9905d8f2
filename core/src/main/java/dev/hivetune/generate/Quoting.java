package dev.hivetune.generate;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Names and comments as HiveQL that means exactly them. */
public final class Quoting {
    /** Hive refuses the first three in a column's name, and clients act on the others even between backticks. */
    private static final Pattern UNUSABLE_IN_NAME = Pattern.compile("[.:,;\\p{Cc}]|\\$\\{");

    private Quoting() {}

    public static String names(List<String> names) {
        return names.stream().map(Name::quoted).collect(joining(", "));
    }

    /** A column's name from the command line, in the lower case that Hive keeps. */
    public static String newName(String given) {
        if (given.isBlank()
                || !given.equals(given.strip())
                || UNUSABLE_IN_NAME.matcher(given).find()) {
            throw new GenerationException(Expression.Literal.quoted(given)
                    + " cannot name a column: it is blank, starts or ends with a space, or holds one of . : , ; ${");
        }
        return given.toLowerCase(Locale.ROOT);
    }

    /** A line break in the user's text must not end the comment, and some clients split at a semicolon in one. */
    public static String comment(String text) {
        return "-- " + text.replaceAll("[\\p{Cc};]", "?") + "\n";
    }
}
