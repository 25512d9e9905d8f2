package dev.hivetune.cost;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A plan in a few lines for a reader. Stages that run side by side share one, and so do the last of a long chain. */
final class PlanOutline {
    private static final int MOST_LINES = 6;

    /** A task with this many times an even share holds its stage up. */
    private static final double LOPSIDED = 4;

    /** Of the rows of the largest stage. */
    private static final double SLIGHT = 0.001;

    private record Line(Stage stage, String busiest) {}

    private final List<Line> lines = new ArrayList<>();

    PlanOutline(WorkPlan plan) {
        Map<WorkStep, Stage> stages = stagesOf(plan);
        List<List<WorkStep>> levels = levelsOf(plan);
        for (List<WorkStep> level : levels) {
            WorkStep slowest = Collections.max(
                    level,
                    Comparator.comparingDouble(
                            first -> requireNonNull(stages.get(first)).busiest()));
            List<Stage> abreast = level.stream()
                    .map(first -> requireNonNull(stages.get(first)))
                    .toList();
            lines.add(new Line(
                    abreast(abreast, requireNonNull(stages.get(slowest))),
                    slowest.tasks().busiest()));
        }
        if (lines.size() > MOST_LINES) {
            List<Line> rest = lines.subList(MOST_LINES - 1, lines.size());
            Load chain = new Load(rest.stream().map(Line::stage).toList());
            Line slowest = Collections.max(
                    rest, Comparator.comparingDouble(line -> line.stage().busiest()));
            Stage all =
                    new Stage(rest.size() + " more stages", slowest.stage().tasks(), chain.busiest(), chain.total());
            rest.clear();
            lines.add(new Line(all, slowest.busiest()));
        }
    }

    Load load() {
        return new Load(lines.stream().map(Line::stage).toList());
    }

    /** Without its sizes, for where those are guessed. */
    List<Gain.Outline> sketch() {
        double most =
                lines.stream().mapToDouble(line -> line.stage().total()).max().orElse(0);
        return lines.stream().map(line -> sketch(line, most)).toList();
    }

    private static Gain.Outline sketch(Line line, double most) {
        Stage stage = line.stage();
        if (stage.total() <= most * SLIGHT) {
            return new Gain.Outline(stage.name(), Gain.Share.SLIGHT, "few rows");
        }
        return stage.tasks() == 1 || stage.busiest() * (double) stage.tasks() >= LOPSIDED * stage.total()
                ? new Gain.Outline(stage.name(), Gain.Share.LOPSIDED, line.busiest())
                : Gain.Outline.even(stage.name());
    }

    private static Stage abreast(List<Stage> stages, Stage slowest) {
        boolean alike = stages.stream().allMatch(stage -> stage.name().equals(slowest.name()));
        String name = stages.size() == 1
                ? slowest.name()
                : alike
                        ? slowest.name() + ", " + stages.size() + " times"
                        : slowest.name() + ", beside " + (stages.size() - 1) + " more";
        return new Stage(
                name,
                stages.stream().mapToLong(Stage::tasks).sum(),
                slowest.busiest(),
                Math.min(Volume.MOST, stages.stream().mapToDouble(Stage::total).sum()));
    }

    /** By their first steps. A stage handles as many rows as its largest step, which may have several copies of each. */
    private static Map<WorkStep, Stage> stagesOf(WorkPlan plan) {
        Map<WorkStep, Stage> stages = new HashMap<>();
        for (WorkStep step : plan.steps()) {
            WorkStep.TaskGroup tasks = step.tasks();
            stages.merge(
                    step.first(),
                    new Stage(
                            tasks.name(),
                            tasks.tasks(),
                            step.rows() * tasks.busiestShare(),
                            step.rows() * plan.runsOf(step)),
                    (one, other) -> new Stage(
                            one.name(),
                            one.tasks(),
                            Math.max(one.busiest(), other.busiest()),
                            Math.max(one.total(), other.total())));
        }
        return stages;
    }

    /** The first steps of the stages, by how many stages come before. What follows a union is its operands' work. */
    private static List<List<WorkStep>> levelsOf(WorkPlan plan) {
        Set<WorkStep> lasts = WorkPlan.identitySet();
        plan.statements().forEach(results -> lasts.add(results.get(results.size() - 1)));
        Map<WorkStep, Integer> depths = new HashMap<>();
        List<List<WorkStep>> levels = new ArrayList<>();
        int earlier = 0;
        for (WorkStep step : plan.steps()) {
            int depth = step.inputs().stream()
                    .mapToInt(input -> depths.getOrDefault(input, 0))
                    .max()
                    .orElse(earlier);
            if (step.start() == WorkStep.Start.NEW_STAGE) {
                if (depth == levels.size()) {
                    levels.add(new ArrayList<>());
                }
                levels.get(depth++).add(step);
            }
            depths.put(step, depth);
            earlier = lasts.contains(step) ? levels.size() : earlier;
        }
        return levels;
    }
}
