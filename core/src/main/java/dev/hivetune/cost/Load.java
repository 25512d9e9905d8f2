package dev.hivetune.cost;

import java.util.List;

/** A plan as a reader is shown it, in rows handled. Its stages run one after another. */
public record Load(List<Stage> stages) {
    /** A task handles this many rows in about a second, less than starting one takes on a cluster. */
    public static final double NEGLIGIBLE_ROWS = 500_000;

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

    public String comparedWith(Load before) {
        return "estimated rows on the busiest task %s -> %s, in all %s -> %s"
                .formatted(
                        Amounts.rows(before.busiest()),
                        Amounts.rows(busiest()),
                        Amounts.rows(before.total()),
                        Amounts.rows(total()));
    }
}
