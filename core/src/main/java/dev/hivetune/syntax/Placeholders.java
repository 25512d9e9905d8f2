package dev.hivetune.syntax;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The marks that Hive or a scheduler replaces with text before the script is parsed. */
public final class Placeholders {
    /** The last form is Python's {@code {day}}, which a regular expression's {@code \p{Alpha}} is not. */
    private static final Pattern ANY =
            Pattern.compile("\\$\\{[^{}]*+}|\\$\\[[^]\\[]*+]|\\{\\{[^{}]*+}}|!\\{[A-Za-z_][\\w.]*+}"
                    + "|\\{%[-+]? *+(?:if|elif|for) [^{}]*+}|(?<!\\\\[pP])(\\{[A-Za-z_]\\w*+})");

    // Each SET hivevar:x=${x}${x} doubles a value. These hold for one level of substitution.
    private static final int MAX_ADDED_LENGTH = 1 << 20;
    private static final int MAX_VARIABLES = 1_000;

    private Placeholders() {}

    public static boolean occurIn(String text) {
        return mayOccurIn(text) && ANY.matcher(text).find();
    }

    /** Where they stand in a span; of nested ones, the innermost. In quotes, single braces may well be plain text. */
    public static List<Span> spansIn(Source source, Span span) {
        boolean quoted =
                span.end() > span.start() && "'\"`".indexOf(source.text().charAt(span.start())) >= 0;
        return ANY.matcher(source.text())
                .region(span.start(), span.end())
                .results()
                .filter(found -> !quoted || found.start(1) < 0)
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

    /** Replaces each {@code ${name}} that has a value, innermost first, and leaves the others. A text that would grow past the limits stays as it is. */
    public static String substitute(String text, Function<VariableReference, Optional<String>> values) {
        String current = text;
        for (int depth = 0; depth < VariableReference.MAX_DEPTH && mayOccurIn(current); depth++) {
            Function<MatchResult, String> value = found ->
                    values.apply(VariableReference.parse(found.group(1))).orElse(found.group());
            IntSummaryStatistics added = VariableReference.PATTERN
                    .matcher(current)
                    .results()
                    .map(value)
                    .mapToInt(String::length)
                    .summaryStatistics();
            if (added.getSum() > MAX_ADDED_LENGTH || added.getCount() > MAX_VARIABLES) {
                return text;
            }
            String next =
                    VariableReference.PATTERN.matcher(current).replaceAll(value.andThen(Matcher::quoteReplacement));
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
