package dev.hivetune.report.secrets;

import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One way in which a secret is named. This catches those that have the shape of an ordinary word.
 *
 * @param starts every match starts with one of these, in any letter case
 * @param pattern its group 1 is the secret
 */
record SecretPattern(List<String> starts, Pattern pattern) {
    private static final List<String> WORD_STARTS = List.of(
            "pass",
            "pw",
            "auth",
            "sas",
            "secret",
            "token",
            "credential",
            "jaas",
            "access",
            "api",
            "app",
            "account",
            "private",
            "shared",
            "signing",
            "encryption",
            "license",
            "密");

    private static final String WORD =
            "(?:passw(?:or)?d|passphrase|pwd|(?:(?<![a-z])|(?-i:(?=[A-Z][a-z])))(?:pass|pw|auth|sas)(?![a-z])|secret|token|credentials?|jaas|authorization"
                    + "|(?:access|api|app|account|private|shared|signing|encryption|license)[._-]?key|密码|密钥)";

    private static final String KEY = WORD + "[\\w.-]{0,200}+";

    /** A column is a secret only if its name ends so: {@code token_type} is none. */
    private static final String NAME = WORD + "(?:[._-]?(?:key|id|hash))?";

    private static final String QUOTE = "\\\\?['\"`‘’′“”″]";
    private static final String EQUALS = "\\s*+(?:==?|[:＝：])\\s*+";
    private static final String STRING =
            "(?:'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?|\\\\\"[^\"]*+\"?|[‘’′“”″][^‘’′“”″'\"\\r\\n]*+[‘’′“”″'\"]?)";
    private static final String BARE = "[^\\s;&'\"]++";

    private static final List<SecretPattern> ALL = List.of(
            // SET fs.s3a.secret.key=…;
            of(
                    List.of("set"),
                    "\\bset\\s++[^\\s=;]{0,200}?" + KEY + EQUALS + "((?:" + STRING + "|\\\\;|[^;\\r\\n])++)"),
            // 'hive.sql.dbcp.password' = '…', and JSON
            of(WORD_STARTS, KEY + QUOTE + EQUALS + "(" + STRING + ")"),
            // WHERE password = '…', and DB_PASSWORD="…" in a shell
            of(WORD_STARTS, NAME + EQUALS + "(" + STRING + ")"),
            // password=… in a connection string or an argument, but not a.token=b.token
            of(
                    WORD_STARTS,
                    "(?:" + NAME + "|" + WORD + "\\.[\\w.-]{1,200}+)=(?!\\w++\\." + NAME + "\\b)(" + BARE + ")"),
            // -- password: …
            of(WORD_STARTS, NAME + "(?::[ \\t]++|：)(" + BARE + ")"),
            // beeline -p …, sqoop --password …, mysql -p…
            of(
                    List.of("-p", "--password", "mysql"),
                    "(?:(?<!\\S)(?:-p|--password)[ \\t]++|\\bmysql\\b[^\\r\\n]{0,200}?\\s-p)(" + STRING + "|\\S++)"),
            of(List.of("aes_"), "\\baes_(?:en|de)crypt\\s*+\\([^;]{0,200}?,\\s*+(" + STRING + ")\\s*+\\)"),
            of(List.of("jdbc:"), "\\bjdbc:([^\\s'\"`]++)"),
            // The user and password in any other URL, and its query
            of(List.of("://"), "://([^\\s'\"`]{1,500})@"),
            of(List.of("://"), "://[^\\s'\"`?]{1,500}+\\?([^\\s'\"`]++)"));

    /** Finding where a match could start is many times quicker than trying each pattern at each place. */
    static List<Span> secretsIn(String text) {
        String lowerCase = asciiLowerCase(text);
        Map<List<String>, BitSet> places = new HashMap<>();
        List<Span> secrets = new ArrayList<>();
        for (SecretPattern next : ALL) {
            next.find(text, places.computeIfAbsent(next.starts, starts -> placesOf(starts, lowerCase)), secrets);
        }
        return secrets;
    }

    private void find(String text, BitSet places, List<Span> secrets) {
        int place = places.nextSetBit(0);
        if (place < 0) {
            return;
        }
        Matcher match = pattern.matcher(text).useTransparentBounds(true);
        while (place >= 0) {
            boolean isFound = match.region(place, text.length()).lookingAt();
            if (isFound) {
                secrets.add(insideQuotes(text, match.start(1), match.end(1)));
            }
            place = places.nextSetBit(isFound ? match.end() : place + 1);
        }
    }

    private static SecretPattern of(List<String> starts, String pattern) {
        return new SecretPattern(starts, Pattern.compile(pattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
    }

    private static BitSet placesOf(List<String> words, String text) {
        BitSet places = new BitSet();
        for (String word : words) {
            for (int place = text.indexOf(word); place >= 0; place = text.indexOf(word, place + 1)) {
                places.set(place);
            }
        }
        return places;
    }

    /** {@link String#toLowerCase} makes some letters longer, which would shift the places. */
    static String asciiLowerCase(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] >= 'A' && characters[i] <= 'Z') {
                characters[i] = Character.toLowerCase(characters[i]);
            }
        }
        return new String(characters);
    }

    private static Span insideQuotes(String text, int start, int end) {
        char first = text.charAt(start);
        return end - start >= 2 && (first == '\'' || first == '"') && text.charAt(end - 1) == first
                ? new Span(start + 1, end - 1)
                : new Span(start, end);
    }
}
