package dev.hivetune.verify.data;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Strings that match a pattern. For a regular expression this is a good guess; the solver checks it with Hive's class. */
final class Patterns {
    private static final List<String> FILLERS = List.of("", "", "a", "1", "0101", "x/y");
    private static final String ALPHABET = "a1A0b_-./ 9zZ:@";
    private static final Pattern ATOM =
            Pattern.compile("\\[\\^?]?(?:\\\\.|[^]\\\\])*]|\\\\p\\{\\w+}|\\\\.|.", Pattern.DOTALL);
    private static final Pattern QUANTIFIER = Pattern.compile("(?:([*+?])|\\{(\\d{1,3})(,\\d*)?})[?+]?");

    private static final int LONGEST = 10_000;

    private final String regex;
    private final Random random;
    private int position;

    private Patterns(String regex, Random random) {
        this.regex = regex;
        this.random = random;
    }

    static String matchingLike(String pattern, Random random) {
        return Pattern.compile("\\\\([%_])|%|_")
                .matcher(pattern)
                .replaceAll(wildcard -> wildcard.group(1) != null
                        ? wildcard.group(1)
                        : wildcard.group().equals("%") ? Values.pick(FILLERS, random) : "a");
    }

    static String matchingRegex(String regex, Random random) {
        return new Patterns(regex, random).alternatives();
    }

    private String alternatives() {
        List<String> choices = new ArrayList<>();
        StringBuilder sequence = new StringBuilder();
        while (position < regex.length() && regex.charAt(position) != ')') {
            if (regex.charAt(position) == '|') {
                position++;
                choices.add(sequence.toString());
                sequence.setLength(0);
            } else {
                String atom = atom();
                // Repeats inside repeats multiply.
                sequence.append(atom.repeat(Math.min(repeats(), LONGEST / Math.max(1, atom.length()))));
            }
        }
        choices.add(sequence.toString());
        return Values.pick(choices, random);
    }

    private String atom() {
        if (regex.charAt(position) == '(') {
            skip(Pattern.compile("\\((\\?[a-z]*:?)?"));
            String group = alternatives();
            position++;
            return group;
        }
        String atom = skip(ATOM).map(MatchResult::group).orElseThrow();
        if (atom.matches("[$^]|\\\\[bBAzZ]")) {
            return "";
        }
        return atom.matches("\\\\\\W|[^.]") ? atom.substring(atom.length() - 1) : member(atom);
    }

    /** A character of a class, sought among the usual ones and those that the class itself names. */
    private String member(String characterClass) {
        try {
            Pattern members = Pattern.compile(characterClass);
            List<String> found = (ALPHABET + characterClass)
                    .codePoints()
                    .mapToObj(Character::toString)
                    .filter(members.asMatchPredicate())
                    .toList();
            return found.isEmpty() ? "" : Values.pick(found, random);
        } catch (IllegalArgumentException backReference) {
            return "";
        }
    }

    private int repeats() {
        return skip(QUANTIFIER)
                .map(found -> {
                    if (found.group(2) != null) {
                        return Integer.parseInt(found.group(2));
                    }
                    return (found.group(1).equals("+") ? 1 : 0) + random.nextInt(2);
                })
                .orElse(1);
    }

    private Optional<MatchResult> skip(Pattern token) {
        Matcher found = token.matcher(regex).region(Math.min(position, regex.length()), regex.length());
        if (!found.lookingAt()) {
            return Optional.empty();
        }
        position = found.end();
        return Optional.of(found.toMatchResult());
    }
}
