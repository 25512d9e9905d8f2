package dev.hivetune.report;

import static java.util.stream.Collectors.joining;

import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.syntax.Position;
import java.util.List;

/** How much of a run's SQL was read. {@code unread} are the places of the rest. */
public record ReadingGaps(Summary summary, List<Position> unread) {
    private static final int PLACES_NAMED = 3;

    public boolean hasFailures() {
        return summary.failures() > 0;
    }

    /** Nothing if all was read. */
    public String omissions() {
        return line("SQL that could not be read is left out", unread)
                + (hasFailures() ? Words.count(summary.failures(), "file") + " could not be read.\n" : "");
    }

    /** With what the lineage lacks although its SQL was read. */
    public String omissions(WarehouseLineage lineage, boolean ofColumns) {
        return omissions()
                + line("MERGE, UPDATE, DELETE, IMPORT and EXPORT are not followed", lineage.unfollowedStatements())
                + line(
                        "Unknown and ambiguous column names are not followed",
                        ofColumns ? lineage.unknownNames() : List.of());
    }

    private static String line(String what, List<Position> places) {
        String named = places.stream().limit(PLACES_NAMED).map(FileLines::of).collect(joining(", "));
        int others = places.size() - PLACES_NAMED;
        return places.isEmpty()
                ? ""
                : what + ": " + named + (others > 0 ? " and " + Words.count(others, "more place") : "") + ".\n";
    }
}
