package dev.hivetune.report;

import dev.hivetune.cost.StatisticsRequest;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The one {@code stats} command with which a report ends. */
public final class StatisticsAdvice {
    private static final String FILE = "statistics.json";
    private static final Pattern PLAIN_NAME = Pattern.compile("(?U)\\w++\\.\\w++");

    private final Set<String> tables = new TreeSet<>();
    private final Set<String> withPlaceholder = new HashSet<>();
    private boolean scan;

    public void add(StatisticsRequest request) {
        for (String table : request.tables()) {
            (PLAIN_NAME.matcher(table).matches() ? tables : withPlaceholder).add(table);
        }
        scan |= request.scan();
    }

    /** Adds what a message asks for, and gives the message without its own command. */
    public String takenFrom(String message) {
        add(StatisticsRequest.in(message));
        return StatisticsRequest.omittedFrom(message);
    }

    /** Empty if no table that was asked for has a name of its own. */
    public Optional<String> command() {
        return tables.isEmpty()
                ? Optional.empty()
                : Optional.of(ShellCommand.of(Stream.of(
                                Stream.of("hivetune", "stats"),
                                tables.stream(),
                                scan ? Stream.of("--scan") : Stream.<String>empty(),
                                Stream.of("-o", FILE, "-u", "URL"))
                        .flatMap(words -> words)));
    }

    /** Nothing if nothing was asked for. */
    public String text() {
        String unnamed = withPlaceholder.isEmpty()
                ? ""
                : "Statistics cannot be found for " + Words.count(withPlaceholder.size(), "table")
                        + " with a placeholder in the name, until --hivevar gives its value.\n";
        return unnamed
                + command()
                        .map(command ->
                                "For estimates, gather statistics from your server, then run again with --stats " + FILE
                                        + ":\n  " + command + "\n")
                        .orElse("");
    }
}
