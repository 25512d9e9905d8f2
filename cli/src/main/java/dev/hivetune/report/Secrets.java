package dev.hivetune.report;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What must not leave a script in a page or a log that gets passed around. It goes by looks, and would rather hide too much.
 * Every line end stays, so lines keep their numbers.
 */
public final class Secrets {
    private static final String MASK = "•••";

    /** Looking at the first letters first, here and below, saves trying each word at each place of a long script. */
    private static final String WORD =
            "(?=[acejlpst密])(?:passw(?:or)?d|passphrase|pwd|(?:(?<![a-z])|(?-i:(?=[A-Z][a-z])))(?:pass|auth|sas)(?![a-z])|secret|token|credentials?|jaas|authorization"
                    + "|(?:access|api|app|account|private|shared|signing|encryption|license)[._-]?key|密码|密钥)";

    private static final String KEY = WORD + "[\\w.-]{0,200}+";

    /** A column is a secret only if its name ends so: {@code token_type} is none. */
    private static final String NAME = WORD + "(?:[._-]?(?:key|id|hash))?";

    private static final String QUOTE = "\\\\?['\"`‘’′“”″]";
    private static final String EQUALS = "\\s*+(?:==?|[:＝：])\\s*+";
    private static final String STRING =
            "(?:'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?|\\\\\"[^\"]*+\"?|[‘’′“”″][^‘’′“”″'\"\\r\\n]*+[‘’′“”″'\"]?)";
    private static final String BARE = "[^\\s;&'\"]++";

    /** Every match of a pattern holds one. Most lines have none, and looking for them is many times quicker. */
    private static final List<String> CLUES = List.of(
            "pass",
            "pwd",
            "auth",
            "sas",
            "secret",
            "token",
            "credential",
            "jaas",
            "key",
            "密",
            "-p",
            "aes_",
            "jdbc:",
            "://");

    /** In each, group 1 is the secret. */
    private static final List<Pattern> PATTERNS = Stream.of(
                    // SET fs.s3a.secret.key=…;
                    "(?=set)\\bset\\s++[^\\s=;]{0,200}?" + KEY + EQUALS + "((?:" + STRING + "|\\\\;|[^;\\r\\n])++)",
                    // 'hive.sql.dbcp.password' = '…', and JSON
                    KEY + QUOTE + EQUALS + "(" + STRING + ")",
                    // WHERE password = '…', and DB_PASSWORD="…" in a shell
                    NAME + EQUALS + "(" + STRING + ")",
                    // password=… in a connection string or an argument, but not a.token=b.token
                    "(?:" + NAME + "|" + WORD + "\\.[\\w.-]{1,200}+)=(?!\\w++\\." + NAME + "\\b)(" + BARE + ")",
                    // -- password: …
                    NAME + "(?::[ \\t]++|：)(" + BARE + ")",
                    // beeline -p …, sqoop --password …, mysql -p…
                    "(?=-|my)(?:(?<!\\S)(?:-p|--password)[ \\t]++|\\bmysql\\b[^\\r\\n]{0,200}?\\s-p)(" + STRING
                            + "|\\S++)",
                    "(?=aes)\\baes_(?:en|de)crypt\\s*+\\([^;]{0,200}?,\\s*+(" + STRING + ")\\s*+\\)",
                    "(?=jdbc)\\bjdbc:([^\\s'\"`]++)",
                    // The user and password in any other URL, and its query
                    "://([^\\s'\"`]{1,500})@",
                    "://[^\\s'\"`?]{1,500}+\\?([^\\s'\"`]++)")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL))
            .toList();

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
        for (Span span : spansIn(source.text())) {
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
        spansIn(text).forEach(span -> secret.set(span.start(), span.end()));
        return masked(text, secret);
    }

    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
    }

    private String masked(String text, BitSet secret) {
        TOKEN.matcher(text)
                .results()
                .filter(token -> values.contains(token.group()))
                .forEach(token -> secret.set(token.start(), token.end()));
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(copied)) {
            masked.append(text, copied, start);
            copied = secret.nextClearBit(start);
            masked.append(LINE.matcher(text.substring(start, copied)).replaceAll(MASK));
        }
        return printable(masked.append(text, copied, text.length()).toString());
    }

    private static List<Span> spansIn(String text) {
        String lowerCase = text.toLowerCase(Locale.ROOT);
        if (CLUES.stream().noneMatch(lowerCase::contains)) {
            return List.of();
        }
        return PATTERNS.stream()
                .flatMap(pattern -> pattern.matcher(text).results())
                .map(match -> insideQuotes(text, match.start(1), match.end(1)))
                .toList();
    }

    private static Span insideQuotes(String text, int start, int end) {
        char first = text.charAt(start);
        return end - start >= 2 && (first == '\'' || first == '"') && text.charAt(end - 1) == first
                ? new Span(start + 1, end - 1)
                : new Span(start, end);
    }
}
