package dev.hivetune.report.secrets;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Tells by its shape whether a text is ordinary. A shape that is not listed here is not. */
final class TextShapes {
    private static final int LONGEST_LABEL = 200;
    private static final int MOST_TRIVIAL_LETTERS = 3;
    private static final int MOST_TRIVIAL_SIGNS = 8;
    private static final int SHORTEST_KEY = 6;

    private static final Pattern VARIABLE =
            Pattern.compile("\\$\\{[\\w.]++(?::[\\w.]++)?}|\\$\\[[\\w*/+: -]++]|\\{\\{ *+[\\w.]++ *+}}");

    private static final Pattern EVERYDAY_VALUE = Pattern.compile("""
            (?x) (?i:true|false|null|none|utf-?8)
            | (?:19|20|99)\\d\\d [-/]? [01]\\d (?:[-/]?[0-3]\\d)? (?:[\\ T]?[0-2]\\d(?::[0-5]\\d){0,2}(?:\\.\\d{1,9})?)?
            | yyyy[-/yMdHms:.S\\ ]{0,20}
            | \\\\u?\\d{3,4}
            """);

    private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]++");

    /** As in visits, Paid, userId, ORC, 20150507, A100 and 30d. */
    private static final Pattern PLAIN_WORD = Pattern.compile("""
            (?x) [A-Z]?[a-z]{1,15} (?:[A-Z][a-z]{1,15}){0,3} | [A-Z]{1,5} | \\d{1,10}
            | [A-Za-z]{1,2}\\d{1,3}[a-z]? | [a-z]{3,5}\\d | \\d{1,5}[A-Za-z]{1,2} | yyyy[MdHms]{1,10}
            """);

    /** They join a name to its value, or a user to a password, or they make a password look strong. */
    private static final Pattern SUSPECT_SIGN = Pattern.compile("[@=!#&]");

    private static final Pattern LETTER = Pattern.compile("[A-Za-z]");
    private static final Pattern DIGIT = Pattern.compile("\\d");

    private TextShapes() {}

    /** Harmless wherever it stands: a delimiter, a date, a switch, or a variable whose value is elsewhere. */
    static boolean isTrivial(String text) {
        if (text.length() > LONGEST_LABEL) {
            return false;
        }
        String own = withoutVariables(text).strip();
        return EVERYDAY_VALUE.matcher(own).matches()
                || (own.length() <= MOST_TRIVIAL_SIGNS
                        && own.chars().filter(Character::isLetterOrDigit).count() <= MOST_TRIVIAL_LETTERS);
    }

    /** Such as a status, a name or a path. */
    static boolean isLabel(String text) {
        return isTrivial(text)
                || (text.length() <= LONGEST_LABEL
                        && !SUSPECT_SIGN.matcher(text).find()
                        && hasOnlyPlainWords(withoutVariables(text)));
    }

    static boolean hasOnlyPlainWords(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).allMatch(PLAIN_WORD.asMatchPredicate());
    }

    /** The words that are neither plain, nor too short to be a key. */
    static List<Span> unusualWordsIn(String text) {
        return WORD.matcher(text)
                .results()
                .filter(word -> word.end() - word.start() >= SHORTEST_KEY
                        && !PLAIN_WORD.matcher(word.group()).matches())
                .map(word -> new Span(word.start(), word.end()))
                .toList();
    }

    /** Whether an unusual word looks machine-made. SUCCESS, for one, does not. */
    static boolean looksGenerated(String word) {
        return word.length() >= 2 * SHORTEST_KEY
                || (LETTER.matcher(word).find() && DIGIT.matcher(word).find());
    }

    private static String withoutVariables(String text) {
        return text.indexOf('$') < 0 && text.indexOf('{') < 0
                ? text
                : VARIABLE.matcher(text).replaceAll("");
    }
}
