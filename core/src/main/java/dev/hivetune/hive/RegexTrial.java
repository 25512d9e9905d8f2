package dev.hivetune.hive;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.hadoop.hive.ql.udf.UDFLike;
import org.jspecify.annotations.Nullable;

/**
 * Nothing can stop a regular expression that backtracks over a {@link String}, which is what Hive's classes give it. So
 * each match is first tried here, over text that looks for a cancel while it is read. One that ends here ends there too,
 * and the answer is still Hive's. An instance is for one thread.
 */
public final class RegexTrial {
    /** The functions that run a regular expression of the user's, with how they do, given their arguments as text. */
    private static final Map<String, BiConsumer<RegexTrial, List<String>>> FUNCTIONS = Map.ofEntries(
            Map.entry("rlike", RegexTrial::firstMatch),
            Map.entry("regexp", RegexTrial::firstMatch),
            Map.entry("regexp_extract", RegexTrial::firstMatch),
            Map.entry("regexp_replace", RegexTrial::allMatches),
            Map.entry("split", RegexTrial::allMatches),
            Map.entry("like", RegexTrial::like),
            Map.entry("likeany", RegexTrial::like),
            Map.entry("likeall", RegexTrial::like),
            Map.entry("str_to_map", RegexTrial::stringToMap),
            Map.entry("parse_url", RegexTrial::parseUrl),
            Map.entry("parse_url_tuple", RegexTrial::parseUrlTuple),
            Map.entry("reflect", RegexTrial::staticMethod),
            Map.entry("java_method", RegexTrial::staticMethod),
            Map.entry("reflect2", RegexTrial::stringMethod));

    /** With fewer, a LIKE takes about as long as its text. */
    private static final int SLOW_WILDCARDS = 3;

    private final Runnable stopIfCancelled;
    private @Nullable Pattern latest;
    private int latestFlags;

    public RegexTrial(Runnable stopIfCancelled) {
        this.stopIfCancelled = stopIfCancelled;
    }

    static boolean concerns(String function) {
        return FUNCTIONS.containsKey(function);
    }

    /** {@code arguments} has the empty text for NULL. */
    void ofCall(String function, List<String> arguments) {
        if (arguments.size() > 1) {
            FUNCTIONS.getOrDefault(function, (trial, unused) -> {}).accept(this, arguments);
        }
    }

    /** Whether the pattern matches all of the text. False if it is not valid, which is for Hive's class to say. */
    public boolean matches(String regex, int flags, String text) {
        return matcher(regex, flags, text).filter(Matcher::matches).isPresent();
    }

    private void firstMatch(List<String> arguments) {
        matcher(arguments.get(1), 0, arguments.get(0)).ifPresent(Matcher::find);
    }

    private void allMatches(List<String> arguments) {
        matcher(arguments.get(1), 0, arguments.get(0))
                .ifPresent(matcher -> matcher.results().forEach(match -> {}));
    }

    private void like(List<String> arguments) {
        for (String pattern : arguments.subList(1, arguments.size())) {
            if (pattern.chars().filter(character -> character == '%').count() >= SLOW_WILDCARDS) {
                matches(UDFLike.likePatternToRegExp(pattern), Pattern.DOTALL, arguments.get(0));
            }
        }
    }

    private void stringToMap(List<String> arguments) {
        String[] pairs = compiled(arguments.get(1), 0)
                .map(between -> between.split(new Watched(arguments.get(0))))
                .orElse(new String[0]);
        for (int i = 0; arguments.size() > 2 && i < pairs.length; i++) {
            firstMatch(List.of(pairs[i], arguments.get(2)));
        }
    }

    private void parseUrl(List<String> arguments) {
        if (arguments.size() > 2) {
            queryKey(arguments.get(0), arguments.get(2));
        }
    }

    private void parseUrlTuple(List<String> arguments) {
        arguments.stream()
                .skip(1)
                .filter(part -> part.startsWith("QUERY:"))
                .forEach(part -> queryKey(arguments.get(0), part.substring("QUERY:".length())));
    }

    /** Hive puts the key into its pattern unquoted. */
    private void queryKey(String url, String key) {
        firstMatch(List.of(url.substring(url.indexOf('?') + 1), "(&|^)" + key + "=([^&]*)"));
    }

    private void staticMethod(List<String> arguments) {
        if (arguments.size() == 4 && arguments.subList(0, 2).equals(List.of(Pattern.class.getName(), "matches"))) {
            matches(arguments.get(2), 0, arguments.get(3));
        }
    }

    private void stringMethod(List<String> arguments) {
        if (arguments.size() > 2) {
            switch (arguments.get(1)) {
                case "matches" -> matches(arguments.get(2), 0, arguments.get(0));
                case "replaceFirst" -> firstMatch(List.of(arguments.get(0), arguments.get(2)));
                case "replaceAll", "split" -> allMatches(List.of(arguments.get(0), arguments.get(2)));
                default -> {}
            }
        }
    }

    private Optional<Matcher> matcher(String regex, int flags, String text) {
        return compiled(regex, flags).map(pattern -> pattern.matcher(new Watched(text)));
    }

    private Optional<Pattern> compiled(String regex, int flags) {
        try {
            if (latest == null || !latest.pattern().equals(regex) || latestFlags != flags) {
                latest = Pattern.compile(regex, flags);
                latestFlags = flags;
            }
            return Optional.of(latest);
        } catch (PatternSyntaxException leftForHiveToReport) {
            return Optional.empty();
        }
    }

    private final class Watched implements CharSequence {
        private static final int READS_BETWEEN_LOOKS = 1 << 12;

        private final String text;
        private int reads;

        Watched(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (reads++ % READS_BETWEEN_LOOKS == 0) {
                stopIfCancelled.run();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
