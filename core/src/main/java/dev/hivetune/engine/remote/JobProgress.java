package dev.hivetune.engine.remote;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Tells in one line how far the server is: from its log on MapReduce, and from its table of vertices on Tez. */
final class JobProgress {
    private static final String TEZ_RUNS = "Status: Running";
    private static final Pattern NEWS = Pattern.compile("Launching Job \\d+ out of \\d+|Starting Job = [\\w-]+"
            + "|Stage-\\d+ map = +\\d+%, +reduce = +\\d+%|(?:Map|Reducer) \\d+: [-\\d].*|" + TEZ_RUNS + ".*");
    private static final int NAME = 0;
    private static final int TOTAL = 3;
    private static final int COMPLETED = 4;

    private final Consumer<String> listener;
    private boolean asked;
    private boolean hasLog;
    private boolean tezRuns;
    private String shown = "";

    JobProgress(Consumer<String> listener) {
        this.listener = listener;
    }

    /** Asking before the job runs can hold up a cancel, so it waits for the log's word, unless there is no log. */
    boolean wantsVertices() {
        return tezRuns || (asked && !hasLog);
    }

    void update(List<String> log, List<List<String>> vertices) {
        asked = true;
        hasLog |= !log.isEmpty();
        for (String line : log) {
            tezRuns |= line.contains(TEZ_RUNS);
            NEWS.matcher(line).results().findFirst().ifPresent(news -> show(news.group()));
        }
        show(vertices.stream()
                .filter(vertex -> vertex.size() > COMPLETED)
                .map(vertex -> vertex.get(NAME).replaceFirst("[ .]+$", "") + ": " + vertex.get(COMPLETED) + "/"
                        + vertex.get(TOTAL).replace("-1", "?"))
                .collect(joining(", ")));
    }

    private void show(String news) {
        String line = news.strip().replaceAll("\\s+", " ");
        if (!line.isEmpty() && !line.equals(shown)) {
            shown = line;
            listener.accept(line);
        }
    }
}
