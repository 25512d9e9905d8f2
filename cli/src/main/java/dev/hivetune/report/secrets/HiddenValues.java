package dev.hivetune.report.secrets;

import dev.hivetune.syntax.Typography;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the hidden text of a script again in a text that was made from it: a message, or a rewrite. Letter case does not count. */
final class HiddenValues {
    /** Of a longer value, this much is compared. */
    private static final int COMPARED = 256;

    /** A shorter one would be found in ordinary words. */
    private static final int SHORTEST_UNQUOTED = 6;

    private static final String CUT = "…";

    /** These may be ordinary words, so they count only where a string, a comment or a setting's value starts. */
    private final NavigableSet<String> quoted = new TreeSet<>();

    private final NavigableSet<String> secrets = new TreeSet<>();
    private final NavigableSet<String> generatedWords = new TreeSet<>();

    /** A word that the code shows anyway is a name, such as a table's that is also in its path. */
    private final Predicate<String> isShown;

    private final Map<String, Boolean> names = new HashMap<>();

    /** A script of data has a million values, and most messages quote none, so they are sorted only when one may. */
    private final List<String> unindexed = new ArrayList<>();

    HiddenValues(Predicate<String> isShown) {
        this.isShown = isShown;
    }

    void add(String text, SecretMarks.Level level) {
        unindexed.add(text);
        if (level == SecretMarks.Level.SECRET) {
            linesOf(text).forEach(line -> {
                if (line.length() >= SHORTEST_UNQUOTED) {
                    secrets.add(keyOf(line));
                }
                unusualWordsOf(line).forEach(word -> secrets.add(keyOf(word)));
            });
        }
    }

    /** With {@code least} as SECRET, the doubtful values are passed over. */
    BitSet in(String text, SecretMarks.Level least) {
        BitSet found = new BitSet();
        String lowerCase = SecretPattern.asciiLowerCase(text);
        for (int start = 0; start < text.length(); start++) {
            if (!splitsAWord(text, start) && !Character.isWhitespace(text.charAt(start))) {
                int end = endOfAny(secrets, lowerCase, start, false);
                if (least == SecretMarks.Level.DOUBTFUL) {
                    end = Math.max(end, endOfDoubtful(text, lowerCase, start));
                }
                while (end > start && splitsAWord(text, end)) {
                    end++;
                }
                found.set(start, end);
            }
        }
        return found;
    }

    private int endOfDoubtful(String text, String lowerCase, int start) {
        int wordEnd = start + 1;
        while (splitsAWord(text, wordEnd)) {
            wordEnd++;
        }
        boolean isQuoted = startsFreeText(text, start);
        if (!isQuoted && !TextShapes.looksGenerated(text.substring(start, wordEnd))) {
            return start;
        }
        indexValues();
        int end = isQuoted ? endOfAny(quoted, lowerCase, start, true) : start;
        int word = endOfAny(generatedWords, lowerCase, start, false);
        return word > end && !names.computeIfAbsent(text.substring(start, word), isShown::test) ? word : end;
    }

    private void indexValues() {
        unindexed.stream().flatMap(HiddenValues::linesOf).forEach(line -> {
            quoted.add(keyOf(line));
            unusualWordsOf(line).filter(TextShapes::looksGenerated).forEach(word -> generatedWords.add(keyOf(word)));
        });
        unindexed.clear();
    }

    private static Stream<String> linesOf(String text) {
        return text.lines().map(String::strip).filter(line -> !line.isEmpty());
    }

    private static Stream<String> unusualWordsOf(String line) {
        return TextShapes.unusualWordsIn(line).stream().map(word -> line.substring(word.start(), word.end()));
    }

    /** Where the longest value ends that starts at an offset, or that offset. A message may have cut the value short. */
    private static int endOfAny(NavigableSet<String> values, String text, int start, boolean inWholeWords) {
        if (values.isEmpty()) {
            return start;
        }
        String ahead = text.substring(start, Math.min(text.length(), start + COMPARED));
        int cut = ahead.indexOf(CUT);
        String completed = cut > 0 ? values.ceiling(ahead.substring(0, cut)) : null;
        if (completed != null && completed.startsWith(ahead.substring(0, cut))) {
            return start + cut;
        }
        for (String nearest = values.floor(ahead); nearest != null; nearest = values.floor(ahead)) {
            boolean matches = ahead.startsWith(nearest);
            int end = start + nearest.length();
            if (matches && nearest.length() == COMPARED) {
                return endOfLongValue(text, end);
            }
            if (matches && !(inWholeWords && splitsAWord(text, end))) {
                return end;
            }
            ahead = ahead.substring(
                    0, matches ? nearest.length() - 1 : Arrays.mismatch(ahead.toCharArray(), nearest.toCharArray()));
        }
        return start;
    }

    private static int endOfLongValue(String text, int offset) {
        int end = offset;
        while (end < text.length() && "\r\n".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return end;
    }

    private static boolean startsFreeText(String text, int offset) {
        int before = offset - 1;
        while (before >= 0 && (text.charAt(before) == ' ' || text.charAt(before) == '\t')) {
            before--;
        }
        return before >= 0
                && (Typography.quote(text.charAt(before)).isPresent()
                        || "=＝#\n".indexOf(text.charAt(before)) >= 0
                        || text.startsWith("--", before - 1)
                        || text.startsWith("/*", before - 1));
    }

    private static boolean splitsAWord(String text, int offset) {
        return offset > 0
                && offset < text.length()
                && isOfAWord(text.charAt(offset - 1))
                && isOfAWord(text.charAt(offset));
    }

    private static boolean isOfAWord(char character) {
        return character < 0x80 && Character.isLetterOrDigit(character);
    }

    private static String keyOf(String value) {
        String start = value.substring(0, Math.min(value.length(), COMPARED));
        String lowerCase = SecretPattern.asciiLowerCase(start);
        return lowerCase.equals(start) ? start : lowerCase;
    }
}
