package dev.hivetune.engine.local.query.mapping;

import static dev.hivetune.engine.local.query.mapping.Mapping.call;
import static dev.hivetune.engine.local.query.mapping.Parameters.CONSTANT_TEXT;
import static dev.hivetune.engine.local.query.mapping.Parameters.STRING;
import static dev.hivetune.engine.local.query.mapping.Parameters.number;
import static dev.hivetune.engine.local.query.mapping.Parameters.text;
import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Regular expressions from the part of Java's syntax that DuckDB's RE2 reads the same way. */
final class Regexes {
    private static final String LITERAL = "[^\\\\.^$|?*+()\\[\\]{}\\x00]|\\\\[\\p{Punct}tnr]";
    private static final String IN_CLASS =
            "(?:[^\\\\\\[\\]&^\\-\\x00]|\\\\[\\p{Punct}tnr]|\\\\u[0-9a-cA-CefEF]\\p{XDigit}{3})";
    private static final String CLASS = "\\[\\^?(?:" + IN_CLASS + "(?:-" + IN_CLASS + ")?|\\\\[dws])+-?\\]";
    private static final String QUANTIFIER = "(?:[*+?]|\\{\\d{1,2}(?:,\\d{0,2})?\\})\\??";
    private static final String ATOM = "(?:" + LITERAL + "|\\\\[dDwWsS]|\\.|" + CLASS + ")";

    /** A group repeats differently in the two when it can be empty, so it may only be optional. */
    private static final Pattern TOKEN =
            Pattern.compile("\\G(?:" + ATOM + "(?:" + QUANTIFIER + ")?|\\((?:\\?:)?|\\)\\??|[|^$])");

    private static final Pattern PLAIN_TEXT = Pattern.compile("(?:[^\\\\.^$|?*+()\\[\\]{}]|\\\\\\p{Punct}){1,100}");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");
    private static final String LINE_ENDS = "\\n\\r\\x{85}\\x{2028}\\x{2029}";
    private static final int LONGEST = 200;

    static final List<Mapping> ROWS = List.of(
            call("rlike regexp", STRING, CONSTANT_TEXT).mayBe(site -> using(site, "regexp_matches($1, %s)")),
            call("regexp_replace", STRING, text(Regexes::isPlainText), text(Regexes::isPlainReplacement))
                    .is(site -> "replace($1, " + plainText(site) + ", $3)"),
            // After a match, Java looks for an empty one at the same place and RE2 does not.
            call("regexp_replace", STRING, text(Regexes::isNeverEmpty), text(Regexes::isPlainReplacement))
                    .mayBe(site -> using(site, "regexp_replace($1, %s, $3, 'g')")),
            // A group that took no part in the match is NULL to Hive and empty to DuckDB.
            call(
                            "regexp_extract",
                            STRING,
                            text(pattern -> !pattern.contains("|") && !pattern.contains(")?")),
                            number(group -> group >= 0 && group <= 9))
                    .when(site -> compiled(site.text(2))
                            .filter(pattern ->
                                    site.number(3) <= pattern.matcher("").groupCount())
                            .isPresent())
                    .mayBe(site -> using(site, "regexp_extract($1, %s, $3)")),
            call("split", STRING, text(Regexes::isPlainText)).is(site -> "string_split($1, " + plainText(site) + ")"));

    private Regexes() {}

    /** The SQL with the second argument's translation in place of {@code %s}. */
    private static Optional<String> using(Site site, String sql) {
        String pattern = site.text(2);
        if (pattern.isEmpty() || pattern.length() > LONGEST || compiled(pattern).isEmpty()) {
            return Optional.empty();
        }
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        if (!String.join("", tokens).equals(pattern)) {
            return Optional.empty();
        }
        String call = sql.replace(
                "%s", Template.string(tokens.stream().map(Regexes::translated).collect(joining())));
        // Java's $ also matches before a final line end.
        return Optional.of(
                tokens.contains("$") ? Template.guarded("NOT regexp_matches($1, '[" + LINE_ENDS + "]')", call) : call);
    }

    private static String translated(String token) {
        if (token.startsWith(".")) {
            return "[^" + LINE_ENDS + "]" + token.substring(1);
        }
        return ESCAPE.matcher(token)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        switch (escape.group(1).charAt(0)) {
                            case 's' -> token.startsWith("[") ? "[:space:]" : "[[:space:]]";
                            case 'S' -> "[^[:space:]]";
                            case 'u' -> "\\x{" + escape.group(1).substring(1) + "}";
                            default -> escape.group();
                        }));
    }

    private static boolean isPlainText(String pattern) {
        return PLAIN_TEXT.matcher(pattern).matches();
    }

    private static String plainText(Site site) {
        return Template.string(site.text(2).replaceAll("\\\\(.)", "$1"));
    }

    private static boolean isPlainReplacement(String replacement) {
        return !replacement.contains("$") && !replacement.contains("\\");
    }

    private static boolean isNeverEmpty(String pattern) {
        return compiled(pattern)
                .filter(compiled -> !compiled.matcher("").find())
                .isPresent();
    }

    private static Optional<Pattern> compiled(String pattern) {
        try {
            return Optional.of(Pattern.compile(pattern));
        } catch (PatternSyntaxException leftForHiveToReport) {
            return Optional.empty();
        }
    }
}
