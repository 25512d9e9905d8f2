package dev.hivetune.report.html;

import dev.hivetune.cost.Gain;
import dev.hivetune.cost.Stage;
import dev.hivetune.report.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Two plans on one axis. A stage is a stack of bars, one for each of a few tasks, and starts where the busiest task of
 * the one before it ends.
 *
 * @param toScale false for a sketch, whose lengths only tell a lopsided stage from an even one
 */
record StageChart(List<Plan> plans, boolean toScale) {
    private static final int MOST_BARS = 5;

    /** A bar takes up at least this much of the axis, or it could not be seen. */
    private static final double THINNEST = 0.004;

    /** A task with this many times the rows of the others holds its stage up. */
    private static final double LOPSIDED = 2;

    record Plan(String title, List<Row> rows) {}

    /** The three lengths are percentages of the axis. */
    record Row(
            String name,
            String tasks,
            String load,
            boolean lopsided,
            int bars,
            String start,
            String busiest,
            String others) {}

    private record Step(String name, String tasks, String load, int bars, double busiest, double others) {}

    static Optional<StageChart> of(Gain.Basis basis) {
        if (basis instanceof Gain.Estimated estimated) {
            return Optional.of(of(estimated.before().stages(), estimated.after().stages(), StageChart::step, true));
        }
        return basis instanceof Gain.Assumed assumed
                ? Optional.of(of(assumed.before(), assumed.after(), StageChart::step, false))
                : Optional.empty();
    }

    private static <T> StageChart of(List<T> before, List<T> after, Function<T, Step> step, boolean toScale) {
        List<Step> old = before.stream().map(step).toList();
        List<Step> changed = after.stream().map(step).toList();
        double axis = Math.max(length(old), length(changed)) * (1 + THINNEST);
        return new StageChart(List.of(plan("Before", old, axis), plan("After", changed, axis)), toScale);
    }

    private static Step step(Stage stage) {
        boolean onOneTask = stage.busiest() > 0 && stage.busiest() >= stage.total();
        long tasks = onOneTask ? 1 : stage.tasks();
        return new Step(
                stage.name(),
                onOneTask ? "all on one task" : Words.count(tasks, "task"),
                stage.busiest() < 1 ? "hardly any rows" : Words.rows(stage.busiest()) + " rows",
                (int) Math.min(MOST_BARS, tasks),
                stage.busiest(),
                (stage.total() - stage.busiest()) / (double) Math.max(1, tasks - 1));
    }

    private static Step step(Gain.Outline stage) {
        return switch (stage.share()) {
            case EVEN -> new Step(stage.name(), "", stage.busiest(), MOST_BARS, 1, 1);
            case LOPSIDED -> new Step(stage.name(), "", stage.busiest(), MOST_BARS, 5, 0.2);
            case SLIGHT -> new Step(stage.name(), "", stage.busiest(), MOST_BARS, 0.1, 0.1);
        };
    }

    private static double length(List<Step> steps) {
        return steps.stream().mapToDouble(Step::busiest).sum();
    }

    private static Plan plan(String title, List<Step> steps, double axis) {
        List<Row> rows = new ArrayList<>();
        double start = 0;
        for (Step step : steps) {
            rows.add(new Row(
                    step.name(),
                    step.tasks(),
                    step.load(),
                    step.busiest() > LOPSIDED * step.others(),
                    step.bars(),
                    Words.percent(start, axis),
                    Words.percent(Math.max(step.busiest(), axis * THINNEST), axis),
                    Words.percent(Math.max(step.others(), axis * THINNEST), axis)));
            start += step.busiest();
        }
        return new Plan(title, List.copyOf(rows));
    }
}
