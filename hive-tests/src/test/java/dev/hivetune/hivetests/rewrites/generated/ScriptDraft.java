package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a script needs beside its queries, gathered while they are drawn. */
final class ScriptDraft {
    final Choices choices;

    /** Set at the top of the script. */
    final Map<String, String> settings = new LinkedHashMap<>();

    /** Set on the server, without hivetune's knowledge. */
    final Map<String, String> session = new LinkedHashMap<>();

    final Map<String, String> strategies = new LinkedHashMap<>();
    boolean hasStatistics;
    boolean hasSchema;
    boolean hasDistinctUnderSets;

    ScriptDraft(Choices choices) {
        this.choices = choices;
    }

    boolean knowsTypes() {
        return hasSchema || hasStatistics;
    }

    /** The columns of simple types whose answers hivetune must keep, given what it is told. */
    List<Tables.Column> simpleColumns() {
        List<Tables.Column> columns = new ArrayList<>(Tables.SIMPLE);
        // A query that compares one is left alone, so they are rare.
        if (!choices.oneIn(5, "floats")) {
            columns.removeIf(column -> column.type().matches("float|double"));
        } else if (knowsTypes()) {
            columns.addAll(Tables.ODD_FLOATS);
        }
        return columns;
    }
}
