package dev.hivetune.engine.local.query.mapping;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A Java date pattern made only of fixed-width numbers and separators. */
record DatePattern(List<String> tokens) {
    private enum Field {
        YEAR("yyyy", "%Y"),
        MONTH("MM", "%m"),
        DAY("dd", "%d"),
        HOUR("HH", "%H"),
        MINUTE("mm", "%M"),
        SECOND("ss", "%S");

        final String letters;
        final String strftime;

        Field(String letters, String strftime) {
            this.letters = letters;
            this.strftime = strftime;
        }

        static Optional<Field> of(String token) {
            return Arrays.stream(values())
                    .filter(field -> field.letters.equals(token))
                    .findFirst();
        }
    }

    private static final Pattern TOKEN = Pattern.compile("(\\p{Alpha})\\1*|.", Pattern.DOTALL);

    static Optional<DatePattern> of(String pattern) {
        List<String> tokens =
                TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
        boolean plain = tokens.stream().allMatch(token -> Field.of(token).isPresent() || token.matches("[-/:_. ]"));
        return plain && !tokens.isEmpty() ? Optional.of(new DatePattern(tokens)) : Optional.empty();
    }

    /** Whether it has a whole date, and perhaps a time from the hour down, with each field once and in that order. */
    boolean fixesAMoment() {
        List<Field> fields =
                tokens.stream().flatMap(token -> Field.of(token).stream()).toList();
        return fields.contains(Field.DAY)
                && fields.equals(
                        Arrays.stream(Field.values()).limit(fields.size()).toList());
    }

    String strftime() {
        return tokens.stream()
                .map(token -> Field.of(token).map(field -> field.strftime).orElse(token))
                .collect(joining());
    }
}
