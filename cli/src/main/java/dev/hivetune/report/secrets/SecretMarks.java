package dev.hivetune.report.secrets;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Collects the stretches of one text that are not quoted. Each method stands for a kind of place that free text can be in. */
final class SecretMarks {
    enum Level {
        /** Nothing says that it is harmless. */
        DOUBTFUL,
        /** Its name, or its place and its shape, say that it is a secret. */
        SECRET
    }

    record Mark(Span span, Level level) {}

    private static final Pattern MENTION_OF_SECRET = Pattern.compile(
            "(?i)passw|passphrase|(?<![a-z])(?:pass|pwd?|secrets?|tokens?|credentials?|creds|login|salt)(?![a-z])|密码|密钥|秘钥|口令");

    private final Source source;
    private final BitSet named = new BitSet();
    private final List<Mark> marks = new ArrayList<>();

    SecretMarks(Source source) {
        this.source = source;
        SecretPattern.secretsIn(source.text()).forEach(span -> named.set(span.start(), span.end()));
    }

    /** With whatever {@link SecretPattern} found outside free text, which may well be a column. */
    List<Mark> marks() {
        List<Mark> all = new ArrayList<>(marks);
        BitSet rest = (BitSet) named.clone();
        marks.forEach(mark -> rest.clear(mark.span().start(), mark.span().end()));
        for (int start = rest.nextSetBit(0); start >= 0; start = rest.nextSetBit(rest.nextClearBit(start))) {
            Span span = new Span(start, rest.nextClearBit(start));
            if (source.text(span).chars().anyMatch(Character::isLetterOrDigit)) {
                all.add(new Mark(span, Level.DOUBTFUL));
            }
        }
        return all;
    }

    /** A place that holds data, such as the other side of a comparison. */
    void data(Span span) {
        if (isNamed(span)) {
            key(span);
        } else if (!TextShapes.isLabel(source.text(span))) {
            add(span, Level.DOUBTFUL);
        }
    }

    /** A place where credentials go among other things, such as the value of a property. */
    void configuration(Span span) {
        String text = source.text(span);
        if (isNamed(span) || !TextShapes.unusualWordsIn(text).isEmpty()) {
            key(span);
        } else if (!TextShapes.isTrivial(text)) {
            add(span, Level.DOUBTFUL);
        }
    }

    /** A place that is made for a secret. */
    void key(Span span) {
        if (!TextShapes.isTrivial(source.text(span))) {
            add(span, Level.SECRET);
        }
    }

    /** The text of a comment. */
    void prose(Span span) {
        String text = source.text(span);
        if (isNamed(span)
                || (MENTION_OF_SECRET.matcher(text).find()
                        && !TextShapes.unusualWordsIn(text).isEmpty())) {
            add(span, Level.SECRET);
        } else if (!isHarmlessProse(text)) {
            add(span, Level.DOUBTFUL);
        }
    }

    static boolean isHarmlessProse(String text) {
        return !text.contains("=")
                && !text.contains("@")
                && !MENTION_OF_SECRET.matcher(text).find()
                && TextShapes.unusualWordsIn(text).isEmpty();
    }

    /** Text of which nothing is known. */
    void unread(Span span) {
        add(span, isNamed(span) ? Level.SECRET : Level.DOUBTFUL);
    }

    boolean isNamed(Span span) {
        return !named.get(span.start(), span.end()).isEmpty();
    }

    private void add(Span span, Level level) {
        int start = span.start();
        int end = span.end();
        while (start < end && Character.isWhitespace(source.text().charAt(start))) {
            start++;
        }
        while (start < end && Character.isWhitespace(source.text().charAt(end - 1))) {
            end--;
        }
        if (start < end) {
            marks.add(new Mark(new Span(start, end), level));
        }
    }
}
