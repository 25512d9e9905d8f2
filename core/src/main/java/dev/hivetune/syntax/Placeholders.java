package dev.hivetune.syntax;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The marks that Hive or a scheduler replaces with text before the script is parsed. */
public final class Placeholders {
    private static final Pattern ANY = Pattern.compile("\\$\\{[^{}]*}|\\$\\[[^]]*]|\\{\\{[^{}]*}}");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^{}$\\s]+)}");

    /** Hive's own bound on variables whose values name other variables. */
    private static final int MAX_DEPTH = 40;

    private Placeholders() {}

    public static boolean occurIn(String text) {
        return mayOccurIn(text) && ANY.matcher(text).find();
    }

    /** Where they stand in a span; of nested ones, the innermost. */
    public static List<Span> spansIn(Source source, Span span) {
        return ANY.matcher(source.text())
                .region(span.start(), span.end())
                .results()
                .map(found -> new Span(found.start(), found.end()))
                .toList();
    }

    /** Lower case for comparing names. {@code ${Day}} and {@code ${day}} are two variables, so they keep their case. */
    public static String lowerCaseAround(String text) {
        if (!mayOccurIn(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        StringBuilder lowered = new StringBuilder();
        int copied = 0;
        for (Matcher found = ANY.matcher(text); found.find(); copied = found.end()) {
            lowered.append(text.substring(copied, found.start()).toLowerCase(Locale.ROOT))
                    .append(found.group());
        }
        return lowered.append(text.substring(copied).toLowerCase(Locale.ROOT)).toString();
    }

    /** Replaces each {@code ${name}} that has a value, innermost first, and leaves the others. */
    public static String substitute(String text, Function<String, Optional<String>> values) {
        String current = text;
        for (int depth = 0; depth < MAX_DEPTH && mayOccurIn(current); depth++) {
            String next = VARIABLE.matcher(current)
                    .replaceAll(found -> Matcher.quoteReplacement(
                            values.apply(found.group(1)).orElse(found.group())));
            if (next.equals(current)) {
                break;
            }
            current = next;
        }
        return current;
    }

    private static boolean mayOccurIn(String text) {
        return text.indexOf('$') >= 0 || text.indexOf('{') >= 0;
    }
}
