package dev.hivetune.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;

/**
 * A statement and the rows that Hive 4 gives for it, from {@code queries/TOPIC.answers} beside this class. There each statement is one
 * line, followed by its rows in sorted order, with a bar around each cell, and then an empty line.
 */
public record RecordedAnswer(String statement, List<String> rows) {
    /** Settings come last, since they stay in force. */
    public static final List<String> TOPICS = List.of(
            "conversions",
            "expressions",
            "collections",
            "clauses",
            "joins",
            "subqueries",
            "aggregates",
            "windows",
            "settings");

    public static String tables() {
        return Samples.resource("dev/hivetune/testing/queries/tables.hql");
    }

    public static List<RecordedAnswer> on(String topic) {
        return Pattern.compile("\n\n")
                .splitAsStream(Samples.resource("dev/hivetune/testing/queries/" + topic + ".answers"))
                .map(block -> block.lines().toList())
                .map(lines -> new RecordedAnswer(lines.get(0), lines.subList(1, lines.size())))
                .toList();
    }

    /** Takes rows with tabs between their cells, in any order. */
    public void check(List<String> actual) {
        assertThat(actual.stream().map(row -> "|" + row.replace('\t', '|') + "|"))
                .as(statement)
                .containsExactlyInAnyOrderElementsOf(rows);
    }

    public boolean changesSession() {
        return statement.startsWith("set ") || statement.startsWith("create ");
    }
}
