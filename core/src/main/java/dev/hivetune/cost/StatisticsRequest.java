package dev.hivetune.cost;

import static java.util.stream.Collectors.toCollection;

import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Placeholders;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The {@code stats} command that would gather what an estimate lacks. A message holds its own, so that it can stand alone.
 * A report takes them out of its messages again, and ends with one for all.
 *
 * @param scan whether the rows must be read too
 */
public record StatisticsRequest(Set<String> tables, boolean scan) {
    public static final StatisticsRequest NONE = new StatisticsRequest(Set.of(), false);

    private static final String COMMAND = "hivetune stats ";
    private static final String SCAN = " --scan";

    /** A message ends with the command, or goes on to say what it would do. */
    private static final Pattern IN_MESSAGE =
            Pattern.compile("(, here from )?" + COMMAND + "([^;\\n]*?)(" + SCAN + ")?(?= would |;|$)");

    /** A placeholder may hold spaces. */
    private static final Pattern NAME = Pattern.compile("(?:\\{[^}]*+}|\\S)++");

    public static StatisticsRequest of(Stream<TableName> tables, boolean scan) {
        return new StatisticsRequest(
                tables.map(StatisticsRequest::nameOf).collect(toCollection(LinkedHashSet::new)), scan);
    }

    /** What a message asks for. */
    public static StatisticsRequest in(String message) {
        return IN_MESSAGE
                .matcher(message)
                .results()
                .map(command -> new StatisticsRequest(
                        NAME.matcher(command.group(2))
                                .results()
                                .map(MatchResult::group)
                                .collect(toCollection(LinkedHashSet::new)),
                        command.group(3) != null))
                .reduce(NONE, StatisticsRequest::and);
    }

    /** A message with the word "statistics" in place of its command. */
    public static String omittedFrom(String message) {
        return IN_MESSAGE.matcher(message).replaceAll(command -> command.group(1) == null ? "statistics" : "");
    }

    /** A variable for a table often holds its database too. */
    static String nameOf(TableName table) {
        return table.database().equals(TableName.DEFAULT_DATABASE) && Placeholders.occurIn(table.name())
                ? table.name()
                : table.toString();
    }

    public StatisticsRequest and(StatisticsRequest other) {
        Set<String> both = new LinkedHashSet<>(tables);
        both.addAll(other.tables);
        return new StatisticsRequest(both, scan || other.scan);
    }

    public String text() {
        return COMMAND + String.join(" ", tables) + (scan ? SCAN : "");
    }
}
