package dev.hivetune.hivetests.benchmark;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** What Tez logged about one session's queries: their stages, how those depend on each other, and each task's time. */
final class TezHistory {
    private record Stage(String query, String name) {}

    /** These follow the log, in which any part may be missing. */
    private record Event(String entity, List<Moment> events, Details otherinfo) {}

    private record Moment(String eventtype) {}

    private record Details(Plan dagPlan, Map<String, String> vertexNameIdMapping, Long timeTaken, Counters counters) {}

    private record Plan(List<Edge> edges) {}

    private record Edge(String inputVertexName, String outputVertexName) {}

    private record Counters(List<CounterGroup> counterGroups) {}

    private record CounterGroup(List<Counter> counters) {}

    private record Counter(String counterName, long counterValue) {}

    private final Map<Stage, List<Stage>> inputs = new HashMap<>();
    private final Map<Stage, String> identifiers = new HashMap<>();
    private final Map<String, LongSummaryStatistics> taskMilliseconds = new HashMap<>();
    private final String log;
    private long busiestReducerRows;
    private boolean closed;

    /** The log is JSON events, with \001 after each. */
    TezHistory(String log) {
        this.log = log;
        Gson json = new Gson();
        // The last event may be half written.
        for (String event : log.substring(0, log.lastIndexOf('\1') + 1).split("\1", -1)) {
            if (!event.isBlank()) {
                add(json.fromJson(event, Event.class));
            }
        }
    }

    String log() {
        return log;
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

    private void add(Event event) {
        String entity = event.entity();
        if (entity.startsWith("dag_")) {
            closed = orNone(event.events()).contains(new Moment("DAG_FINISHED"));
        }
        Details details = requireNonNullElse(event.otherinfo(), new Details(null, null, null, null));
        if (details.dagPlan() != null) {
            for (Edge edge : orNone(details.dagPlan().edges())) {
                inputs.computeIfAbsent(new Stage(entity, edge.outputVertexName()), stage -> new ArrayList<>())
                        .add(new Stage(entity, edge.inputVertexName()));
            }
        }
        if (details.vertexNameIdMapping() != null) {
            details.vertexNameIdMapping().forEach((name, id) -> identifiers.put(new Stage(entity, name), id));
        }
        if (entity.startsWith("attempt_") && details.timeTaken() != null) {
            addTask(entity, details);
        }
    }

    /** An attempt's name is its stage's, with the task's number and the try's after it. */
    private void addTask(String attempt, Details details) {
        taskMilliseconds
                .computeIfAbsent(
                        attempt.replaceAll("^attempt(.*)_\\d+_\\d+$", "vertex$1"), stage -> new LongSummaryStatistics())
                .accept(details.timeTaken());
        busiestReducerRows = orNone(details.counters().counterGroups()).stream()
                .flatMap(group -> group.counters().stream())
                .filter(counter -> counter.counterName().equals("REDUCE_INPUT_RECORDS"))
                .mapToLong(Counter::counterValue)
                .reduce(busiestReducerRows, Math::max);
    }

    private static <T> List<T> orNone(List<T> list) {
        return requireNonNullElse(list, List.of());
    }
}
