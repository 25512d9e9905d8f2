package dev.hivetune.engine.remote;

import static java.util.stream.Collectors.joining;

import dev.hivetune.hive.jdbc.ServerFailure;
import dev.hivetune.syntax.Problem;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the driver's and the server's complaints read like the embedded engine's. */
final class ServerMessages {
    private static final Pattern PREAMBLE =
            Pattern.compile("^(Error while (compiling|processing) statement: )?(FAILED: )?");
    private static final Pattern POSITION = Pattern.compile("(?i)\\bline (\\d{1,9}):(\\d{1,9}) ");
    private static final String TRANSPORT = "; check that the URL's transportMode, ssl and auth are the server's";

    /** What a server before Hive 2.2 makes of a newer protocol's number. It goes on to quote the session's variables. */
    private static final String UNKNOWN_PROTOCOL = "Required field 'client_protocol' is unset";

    /** The first that matches adds its advice. */
    private static final List<Map.Entry<Pattern, String>> ADVICE = List.of(
            advice("validating the login|code: 401", "; check -n and -w, or for Kerberos the URL's principal"),
            advice("Kerberos|GSS|No valid credentials", "; check the URL's principal, and get a ticket with kinit"),
            advice("default realm", "; Kerberos needs /etc/krb5.conf, or KRB5_CONFIG"),
            advice("Unsupported mechanism type PLAIN", "; the server wants Kerberos: add ;principal=… to the URL"),
            advice("certification path|trustAnchors", "; name a store that trusts the server with ;sslTrustStore=FILE"),
            advice("Password verification", "; check the URL's trustStorePassword and keyStorePassword"),
            advice("ConnectionLoss|NoNode", "; check the URL's ZooKeeper hosts and zooKeeperNamespace"),
            advice("code: 40[45]", "; check the URL's httpPath"),
            advice("Invalid status|closed|reset|failed to respond|valid HTTP|SSL (message|peer)|in time", TRANSPORT));

    private ServerMessages() {}

    static String ofConnecting(ServerFailure failure) {
        String reason = String.valueOf(failure.getMessage());
        if (reason.contains(UNKNOWN_PROTOCOL)) {
            return "it does not know the driver's protocol, and so is " + ServerVersion.TOO_OLD;
        }
        return reason
                + ADVICE.stream()
                        .filter(advice -> advice.getKey().matcher(reason).find())
                        .map(Map.Entry::getValue)
                        .findFirst()
                        .orElse("");
    }

    /** The server counts lines from the statement's start, and columns from 0. In a view they are the view's. */
    static Problem ofStatement(ServerFailure failure, Source statement) {
        String message = PREAMBLE.matcher(withoutStackTraces(String.valueOf(failure.getMessage())))
                .replaceFirst("");
        String text = statement.text();
        Matcher position = POSITION.matcher(message);
        if (!message.startsWith("Execution Error") && !message.contains("in definition of") && position.find()) {
            long offset = lineStart(text, Integer.parseInt(position.group(1))) + Long.parseLong(position.group(2));
            if (offset <= text.length()) {
                return new Problem(new Span((int) offset, (int) offset), position.replaceFirst(""));
            }
        }
        return new Problem(new Span(0, text.length()), message);
    }

    private static long lineStart(String text, int line) {
        return Pattern.compile("\n")
                .splitAsStream(text)
                .limit(Math.max(0, line - 1))
                .mapToLong(before -> before.length() + 1)
                .sum();
    }

    /** Tez quotes one for each failed attempt of a task, and the first attempt says it all. */
    private static String withoutStackTraces(String message) {
        return message.replaceFirst("(?s)\\s*], TaskAttempt 1 failed.*", "")
                .lines()
                .filter(line -> !line.matches("\\s+(at |\\.\\.\\. \\d+ more).*"))
                .map(String::strip)
                .distinct()
                .collect(joining(" "));
    }

    private static Map.Entry<Pattern, String> advice(String symptom, String advice) {
        return Map.entry(Pattern.compile(symptom), advice);
    }
}
