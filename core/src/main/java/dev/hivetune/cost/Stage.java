package dev.hivetune.cost;

/**
 * One step of a plan, whose tasks run side by side.
 *
 * @param name what its tasks do, for a reader
 * @param busiest the rows of the task that gets most
 * @param total the rows of all its tasks
 */
public record Stage(String name, long tasks, double busiest, double total) {
    public static Stage spread(String name, double rows, long tasks) {
        return skewed(name, rows, 0, tasks);
    }

    /** One task gets {@code heaviest} of the rows, and its part of the rest. */
    public static Stage skewed(String name, double rows, double heaviest, long tasks) {
        return new Stage(name, tasks, heaviest + (rows - heaviest) / (double) Math.max(1, tasks), rows);
    }
}
