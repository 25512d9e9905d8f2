package dev.hivetune.cost;

/**
 * What a plan costs, in rows handled.
 *
 * @param busiest along the slowest chain of tasks, which is what a cluster waits for
 * @param total by all tasks together, which is what it pays for
 */
public record Load(double busiest, double total) {
    /** A task handles this many rows in about a second, less than starting one takes on a cluster. */
    public static final double NEGLIGIBLE_ROWS = 500_000;

    private static final double LEAST_GAIN = 1.5;
    private static final double LEAST_SAVING = 1.25;

    /** Whether to prefer this for its shorter wait. The work may grow, but by less than the wait shrinks. */
    public boolean beats(Load other) {
        double gain = other.busiest / Math.max(1, busiest);
        return other.busiest >= NEGLIGIBLE_ROWS && gain >= LEAST_GAIN && total <= other.total * gain;
    }

    /** Whether to prefer this for its smaller work, where both plans keep all tasks equally busy. */
    public boolean savesWorkOver(Load other) {
        return other.total >= NEGLIGIBLE_ROWS && total * LEAST_SAVING <= other.total;
    }

    /** A stage whose rows are spread evenly. */
    public static Load spread(double rows, double tasks) {
        return new Load(rows / Math.max(1, tasks), rows);
    }

    /** A stage in which one task gets {@code heaviest} of the rows, and its part of the rest. */
    public static Load skewed(double rows, double heaviest, double tasks) {
        return new Load(heaviest + (rows - heaviest) / Math.max(1, tasks), rows);
    }

    public Load then(Load next) {
        return new Load(busiest + next.busiest, total + next.total);
    }

    public String comparedWith(Load before) {
        return "estimated rows on the busiest task %s -> %s, in all %s -> %s"
                .formatted(
                        Amounts.rows(before.busiest),
                        Amounts.rows(busiest),
                        Amounts.rows(before.total),
                        Amounts.rows(total));
    }
}
