package dev.hivetune.hivetests.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** What Tez logged about one session's queries: their stages, how those depend on each other, and each task's time. */
final class TezHistory {
    private record Stage(String query, String name) {}

    private final Map<Stage, List<Stage>> inputs = new HashMap<>();
    private final Map<Stage, String> identifiers = new HashMap<>();
    private final Map<String, LongSummaryStatistics> taskMilliseconds = new HashMap<>();
    private long busiestReducerRows;
    private boolean closed;

    /** The log is JSON events, with \001 after each. */
    TezHistory(String log) throws IOException {
        ObjectMapper json = new ObjectMapper();
        // The last event may be half written.
        for (String event : log.substring(0, log.lastIndexOf('\1') + 1).split("\1", -1)) {
            add(json.readTree(event));
        }
    }

    /** Whether every query that started has ended in the log, which Tez writes some time after the session closes. */
    boolean isComplete() {
        return closed;
    }

    /**
     * What a cluster with a slot for every task would wait. A stage lasts as long as its slowest task, a query as long
     * as its slowest chain of stages, and queries run one after another.
     */
    double criticalPathSeconds() {
        Map<String, Long> ends = new HashMap<>();
        identifiers.keySet().forEach(stage -> ends.merge(stage.query(), endOf(stage), Math::max));
        return (double) ends.values().stream().mapToLong(end -> end).sum() / 1000;
    }

    double allTasksSeconds() {
        return (double) taskMilliseconds.values().stream()
                        .mapToLong(LongSummaryStatistics::getSum)
                        .sum()
                / 1000;
    }

    long busiestReducerRows() {
        return busiestReducerRows;
    }

    private long endOf(Stage stage) {
        LongSummaryStatistics tasks = taskMilliseconds.get(identifiers.get(stage));
        return (tasks == null ? 0 : tasks.getMax())
                + inputs.getOrDefault(stage, List.of()).stream()
                        .mapToLong(this::endOf)
                        .max()
                        .orElse(0);
    }

    private void add(JsonNode event) {
        String entity = event.path("entity").asText();
        JsonNode details = event.path("otherinfo");
        for (JsonNode edge : details.path("dagPlan").path("edges")) {
            inputs.computeIfAbsent(
                            new Stage(entity, edge.path("outputVertexName").asText()), stage -> new ArrayList<>())
                    .add(new Stage(entity, edge.path("inputVertexName").asText()));
        }
        details.path("vertexNameIdMapping")
                .properties()
                .forEach(vertex -> identifiers.put(
                        new Stage(entity, vertex.getKey()), vertex.getValue().asText()));
        if (entity.startsWith("attempt_") && details.has("timeTaken")) {
            addTask(entity, details);
        }
        if (entity.startsWith("dag_")) {
            closed = event.path("events").findValuesAsText("eventtype").contains("DAG_FINISHED");
        }
    }

    /** An attempt's name is its stage's, with the task's number and the try's after it. */
    private void addTask(String attempt, JsonNode details) {
        taskMilliseconds
                .computeIfAbsent(
                        attempt.replaceAll("^attempt(.*)_\\d+_\\d+$", "vertex$1"), stage -> new LongSummaryStatistics())
                .accept(details.path("timeTaken").asLong());
        for (JsonNode counter : details.findParents("counterName")) {
            if (counter.path("counterName").asText().equals("REDUCE_INPUT_RECORDS")) {
                busiestReducerRows = Math.max(
                        busiestReducerRows, counter.path("counterValue").asLong());
            }
        }
    }
}
