package dev.hivetune.hivetests.benchmark;

import dev.hivetune.hivetests.SparkServer;
import dev.hivetune.hivetests.SparkSqlSession;
import dev.hivetune.hivetests.SparkStages;
import java.util.List;
import java.util.Locale;

/** One script's rows on Spark, and what they took. */
record SparkRun(List<String> rows, double allTasksSeconds, double criticalPathSeconds, double wallSeconds) {
    static final String HEADINGS = "All tasks, s | Critical path, s | Wall, s";

    static SparkRun of(SparkServer server, String script) {
        try (SparkSqlSession session = server.connect()) {
            session.takeStages();
            long start = System.nanoTime();
            List<String> rows = session.run(script).stream()
                    .flatMap(answer -> answer.sorted().rows().stream())
                    .toList();
            double wall = (System.nanoTime() - start) / 1e9;
            SparkStages stages = session.takeStages();
            return new SparkRun(rows, stages.allTasksSeconds(), stages.criticalPathSeconds(), wall);
        }
    }

    /** The best of each figure. */
    SparkRun or(SparkRun other) {
        return new SparkRun(
                rows,
                Math.min(allTasksSeconds, other.allTasksSeconds),
                Math.min(criticalPathSeconds, other.criticalPathSeconds),
                Math.min(wallSeconds, other.wallSeconds));
    }

    String cells() {
        return String.format(Locale.ROOT, "%.2f | %.2f | %.1f", allTasksSeconds, criticalPathSeconds, wallSeconds);
    }
}
