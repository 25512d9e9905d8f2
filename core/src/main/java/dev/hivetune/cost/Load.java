package dev.hivetune.cost;

import java.util.List;

/** What a plan costs, in rows handled. Its stages run one after another. */
public record Load(List<Stage> stages) {
    /** A task handles this many rows in about a second, less than starting one takes on a cluster. */
    public static final double NEGLIGIBLE_ROWS = 500_000;

    private static final double LEAST_GAIN = 1.5;
    private static final double LEAST_SAVING = 1.25;

    public Load {
        stages = List.copyOf(stages);
    }

    public static Load of(Stage... stages) {
        return new Load(List.of(stages));
    }

    /** Along the slowest chain of tasks, which is what a cluster waits for. */
    public double busiest() {
        return stages.stream().mapToDouble(Stage::busiest).sum();
    }

    /** By all tasks together, which is what it pays for. */
    public double total() {
        return stages.stream().mapToDouble(Stage::total).sum();
    }

    /** Whether to prefer this for its shorter wait. The work may grow, but by less than the wait shrinks. */
    public boolean beats(Load other) {
        double gain = other.busiest() / Math.max(1, busiest());
        return other.busiest() >= NEGLIGIBLE_ROWS && gain >= LEAST_GAIN && total() <= other.total() * gain;
    }

    /** Whether to prefer this for its smaller work, where both plans keep all tasks equally busy. */
    public boolean savesWorkOver(Load other) {
        return other.total() >= NEGLIGIBLE_ROWS && total() * LEAST_SAVING <= other.total();
    }

    public String comparedWith(Load before) {
        return "estimated rows on the busiest task %s -> %s, in all %s -> %s"
                .formatted(
                        Amounts.rows(before.busiest()),
                        Amounts.rows(busiest()),
                        Amounts.rows(before.total()),
                        Amounts.rows(total()));
    }
}
