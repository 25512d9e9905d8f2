package dev.hivetune.report;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * What must not leave a script in a page or a log that gets passed around. It goes by looks, and would rather hide too much.
 * Every line end stays, so lines keep their numbers.
 */
public final class Secrets {
    private static final String MASK = "•••";

    /** A secret is also hidden where it turns up alone, as in a message. A short one would hide common words. */
    private static final Pattern TOKEN = Pattern.compile("[^\\s'\"`‘’′“”″;,()\\\\]{6,}+");

    private static final Pattern LINE = Pattern.compile("[^\\r\\n]++");

    /** They cannot be seen, or they reorder the text around them, so that a diff would not show what Hive reads. */
    private static final Pattern UNPRINTABLE =
            Pattern.compile("[\\p{Cc}\\p{Cs}\\u202A-\\u202E\\u2066-\\u2069&&[^\\t\\r\\n]]");

    public static final Secrets NONE = in(new Source("", ""));

    private final Source source;
    private final BitSet hidden;
    private final Set<String> values = new HashSet<>();

    private Secrets(Source source) {
        this.source = source;
        this.hidden = new BitSet();
        for (Span span : SecretPattern.secretsIn(source.text())) {
            hidden.set(span.start(), span.end());
            List<String> tokens = TOKEN.matcher(source.text(span))
                    .results()
                    .limit(2)
                    .map(MatchResult::group)
                    .toList();
            if (tokens.size() == 1) {
                values.addAll(tokens);
            }
        }
    }

    public static Secrets in(Source source) {
        return new Secrets(source);
    }

    public Source source() {
        return source;
    }

    /** A part of the script, which may start or end inside a secret. */
    public String text(Span span) {
        return masked(source.text(span), hidden.get(span.start(), span.end()));
    }

    /** A text that was made from the script: a message, or a side of a diff. */
    public String hiddenIn(String text) {
        BitSet secret = new BitSet();
        SecretPattern.secretsIn(text).forEach(span -> secret.set(span.start(), span.end()));
        return masked(text, secret);
    }

    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
    }

    private String masked(String text, BitSet secret) {
        if (!values.isEmpty()) {
            TOKEN.matcher(text)
                    .results()
                    .filter(token -> values.contains(token.group()))
                    .forEach(token -> secret.set(token.start(), token.end()));
        }
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(copied)) {
            masked.append(text, copied, start);
            copied = secret.nextClearBit(start);
            masked.append(LINE.matcher(text.substring(start, copied)).replaceAll(MASK));
        }
        return printable(masked.append(text, copied, text.length()).toString());
    }
}
