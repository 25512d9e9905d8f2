package dev.hivetune.hivetests;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The stages that Spark has run, in the order in which they ended. Times are processor time. */
public record SparkStages(List<Stage> stages) {
    /**
     * One stage, with the seconds of all its tasks and of the slowest.
     *
     * @param writes the shuffle that it makes, or nothing if the driver collects its rows
     * @param reads the shuffles that it takes
     * @param endedBefore how many stages had ended when it was submitted
     */
    public record Stage(List<String> writes, List<String> reads, int endedBefore, double all, double slowestTask) {
        /** From SparkMain's line for it. */
        static Stage parse(String line) {
            String[] fields = line.split(";", -1);
            return new Stage(
                    listed(fields[0]),
                    listed(fields[1]),
                    Integer.parseInt(fields[2]),
                    Long.parseLong(fields[3]) / 1e9,
                    Long.parseLong(fields[4]) / 1e9);
        }

        private static List<String> listed(String field) {
            return Arrays.stream(field.split(",", -1))
                    .filter(id -> !id.isEmpty())
                    .toList();
        }
    }

    public double allTasksSeconds() {
        return stages.stream().mapToDouble(Stage::all).sum();
    }

    /**
     * What a cluster with a slot for every task would wait. A stage waits for its shuffles, and for what the driver had
     * collected before it, which is how a broadcast, a subquery and an earlier statement reach it.
     */
    public double criticalPathSeconds() {
        Map<String, Double> shuffleReady = new HashMap<>();
        double[] collectedAfter = new double[stages.size() + 1];
        double longest = 0;
        for (int i = 0; i < stages.size(); i++) {
            Stage stage = stages.get(i);
            double start = stage.reads().stream()
                    .mapToDouble(shuffle -> shuffleReady.getOrDefault(shuffle, 0.0))
                    .reduce(collectedAfter[stage.endedBefore()], Math::max);
            double end = start + stage.slowestTask();
            stage.writes().forEach(shuffle -> shuffleReady.put(shuffle, end));
            collectedAfter[i + 1] = Math.max(collectedAfter[i], stage.writes().isEmpty() ? end : 0);
            longest = Math.max(longest, end);
        }
        return longest;
    }
}
