package dev.hivetune.engine.local.query.mapping;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * SQL with holes: {@code $1} and so on for the arguments, {@code $T} for the result's stored type, {@code $HIVE} for
 * the same call through Hive's class, and {@code $$} for a dollar sign.
 */
public record Template(String text) {
    private static final Pattern HOLE = Pattern.compile("\\$(\\d+|T|HIVE|\\$)");

    /** The fast form where the guard holds and it gives a value; Hive's class decides all else. */
    static String guarded(String guard, String fast) {
        return "coalesce(CASE WHEN " + guard + " THEN " + fast + " END, $HIVE)";
    }

    /** A string literal that holds no holes. */
    static String string(String text) {
        return Encoding.string(text).replace("$", "$$");
    }

    /** The holes of the arguments from the given one on, counted from 1. */
    static String arguments(Site site, int from, String separator) {
        return IntStream.rangeClosed(from, site.call().operands().size())
                .mapToObj(i -> "$" + i)
                .collect(joining(separator));
    }

    /** Says whether an argument, counted from 0, might be evaluated more than once. */
    public IntPredicate repeated() {
        Map<String, Integer> uses = new HashMap<>();
        HOLE.matcher(text).results().forEach(hole -> uses.merge(hole.group(1), 1, Integer::sum));
        return argument -> uses.getOrDefault(String.valueOf(argument + 1), 0) + uses.getOrDefault("HIVE", 0) > 1;
    }

    public String filled(List<String> arguments, String type, Supplier<String> byHive) {
        return HOLE.matcher(text)
                .replaceAll(hole -> Matcher.quoteReplacement(
                        switch (hole.group(1)) {
                            case "T" -> type;
                            case "HIVE" -> byHive.get();
                            case "$" -> "$";
                            default -> arguments.get(Integer.parseInt(hole.group(1)) - 1);
                        }));
    }
}
