package dev.hivetune.report.html;

import dev.hivetune.syntax.Span;

/** What is left of a line without the start and the end that another shares, in whole words. */
final class ChangedWords {
    private ChangedWords() {}

    static Span of(String line, String other) {
        int most = Math.min(line.length(), other.length());
        int start = 0;
        while (start < most && line.charAt(start) == other.charAt(start)) {
            start++;
        }
        int end = line.length();
        int longer = other.length() - line.length();
        while (end > start && end + longer > start && line.charAt(end - 1) == other.charAt(end - 1 + longer)) {
            end--;
        }
        while (splitsAWord(line, start)) {
            start--;
        }
        while (splitsAWord(line, end)) {
            end++;
        }
        return new Span(start, end);
    }

    private static boolean splitsAWord(String line, int offset) {
        return offset > 0
                && offset < line.length()
                && isOfAWord(line.charAt(offset - 1))
                && isOfAWord(line.charAt(offset));
    }

    private static boolean isOfAWord(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || Character.isSurrogate(character);
    }
}
