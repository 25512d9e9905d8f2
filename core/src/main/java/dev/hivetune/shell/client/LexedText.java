package dev.hivetune.shell.client;

import static java.util.stream.Collectors.joining;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What one pass over a text makes of each character.
 *
 * @param quoted in quotes, or part of an escape
 * @param ends the semicolons that end a statement
 */
record LexedText(BitSet quoted, BitSet comments, BitSet ends) {
    private static final String ESCAPE_OR_END = "\\\\.|;";

    /** The pass that the clients are judged by. */
    static final Pattern AS_HIVE = pass("--[^\\r\\n]*+|/\\*.*?(?:\\*/|\\z)|" + splitting("'\"`"));

    /** Each match of {@code pass} is a semicolon, a comment, or quoted. A comment may start with its line end. */
    static LexedText of(Pattern pass, CharSequence text) {
        LexedText marks = new LexedText(new BitSet(), new BitSet(), new BitSet());
        for (Matcher found = pass.matcher(text); found.find(); ) {
            BitSet kind =
                    switch (text.charAt(found.start())) {
                        case ';' -> marks.ends;
                        case '-', '/', '\n' -> marks.comments;
                        default -> marks.quoted;
                    };
            kind.set(found.start(), found.end());
        }
        return marks;
    }

    static Pattern pass(String pattern) {
        return Pattern.compile(pattern, Pattern.DOTALL);
    }

    /** Finds the semicolons outside these kinds of quotes. */
    static String splitting(String quotes) {
        return quotes.chars()
                .mapToObj(quote -> "Q(?:[^Q\\\\]++|\\\\.)*+Q?|".replace('Q', (char) quote))
                .collect(joining("", "", ESCAPE_OR_END));
    }
}
