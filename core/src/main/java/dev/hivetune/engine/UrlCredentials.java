package dev.hivetune.engine;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds what a URL says of who may use it: a user and password before the host, and parameters after the path. Keys are
 * often pasted in unescaped, so a password may hold any character.
 */
public final class UrlCredentials {
    private static final Pattern START = Pattern.compile("(?<![a-zA-Z0-9+.-])([a-zA-Z][a-zA-Z0-9+.-]*+)://");
    private static final Pattern HOST =
            Pattern.compile("(?:[^/:@\\s]*+|\\[[\\p{XDigit}:.]++])(:[0-9]{1,5}(?:,[^/@\\s]*+)?)?(?=[/?;\\s]|\\z)");
    private static final Pattern PARAMETERS = Pattern.compile("([?;])[^/?;=\\s]*+=\\S*+");

    /** A bucket has no port, so that {@code s3a://id:12/ab@bucket} can only be a key with a slash in it. */
    private static final Set<String> BUCKET_SCHEMES =
            Set.of("s3", "s3a", "s3n", "gs", "oss", "cos", "cosn", "obs", "bos", "tos", "ks3");

    /** As in {@code abfs://container@account}, where what looks like a user is part of the place. */
    private static final Set<String> CONTAINER_SCHEMES = Set.of("abfs", "abfss", "wasb", "wasbs", "oci");

    private UrlCredentials() {}

    /** Whether a scheme is that of a well-known store outside HDFS. */
    public static boolean takesKeys(String scheme) {
        return BUCKET_SCHEMES.contains(scheme) || CONTAINER_SCHEMES.contains(scheme) || scheme.matches("s?ftp");
    }

    /** How long the credentials are, with their {@code @}, at the start of what follows {@code scheme://}. */
    public static int length(String scheme, String rest) {
        String kind = scheme.toLowerCase(Locale.ROOT);
        Matcher host = HOST.matcher(rest);
        boolean startsWithHost = host.lookingAt() && (host.group(1) == null || !BUCKET_SCHEMES.contains(kind));
        boolean startsWithContainer = CONTAINER_SCHEMES.contains(kind) && rest.matches("(?s)[\\w$-]++@.*");
        return startsWithHost || startsWithContainer ? 0 : rest.lastIndexOf('@') + 1;
    }

    /** The text with the user and password of each URL left out, and {@code ***} for its parameters. */
    public static String removedFrom(String text) {
        if (!text.contains("://")) {
            return text;
        }
        StringBuilder clean = new StringBuilder();
        int copied = 0;
        Matcher url = START.matcher(text);
        while (url.find(copied)) {
            MatchResult start = url.toMatchResult();
            int next = url.find() ? url.start() : text.length();
            int host = start.end() + length(start.group(1), text.substring(start.end(), next));
            int end = endOfWord(text, host);
            Matcher parameters = PARAMETERS.matcher(text).region(host, end);
            clean.append(text, copied, start.end());
            if (parameters.find()) {
                clean.append(text, host, parameters.end(1)).append("***");
                copied = end;
            } else {
                copied = host;
            }
        }
        return clean.append(text, copied, text.length()).toString();
    }

    private static int endOfWord(String text, int start) {
        int end = start;
        while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
            end++;
        }
        return end;
    }
}
