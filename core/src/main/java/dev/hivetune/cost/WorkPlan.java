package dev.hivetune.cost;

import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The steps of some consecutive statements, as an engine would run them. Only a {@link Planner} adds to it. */
public final class WorkPlan {
    /** Doubling at each level of CTEs would otherwise reach infinity. */
    private static final double MOST = 1e30;

    /** An engine's way to run statements. */
    public interface Planner {
        void plan(List<Cardinality> statements, WorkPlan plan);
    }

    /** For each statement, the last step of each of its results. */
    private final List<List<WorkStep>> statements = new ArrayList<>();

    private final List<Remark> remarks = new ArrayList<>();
    private final List<Span> overloads = new ArrayList<>();
    private final Set<WorkStep> reused = identitySet();
    private final Set<WorkStep> free = identitySet();
    private final Map<WorkStep, WorkStep> mergedInto = new HashMap<>();
    private final Lazy<List<WorkStep>> steps = new Lazy<>(this::findSteps);
    private final Lazy<IdentityHashMap<WorkStep, Double>> runs = new Lazy<>(this::countRuns);

    WorkPlan() {}

    public void addStatement(List<WorkStep> results) {
        statements.add(results);
    }

    public void add(Remark remark) {
        remarks.add(remark);
    }

    /** What is written at a place overloads one task, by the statistics or whatever the data. */
    public void addOverload(Span place) {
        overloads.add(place);
    }

    List<Span> overloads() {
        return overloads;
    }

    /** The step runs once, however many read it. */
    public void runOnce(WorkStep step) {
        reused.add(step);
    }

    /** The stages of some scans are one, whose tasks do the work of them all. */
    public void merge(List<WorkStep> scans) {
        scans.forEach(scan -> mergedInto.put(scan, scans.get(0)));
    }

    /** Another step does this one's work along with its own. */
    public void waive(WorkStep step) {
        free.add(step);
    }

    public Effort effort() {
        return effortOf(step -> true);
    }

    /** How many units of each price the plan needs, which is what prices are fitted to. */
    public Map<WorkStep.Price, Double> units() {
        Map<WorkStep.Price, Double> units = new LinkedHashMap<>();
        for (WorkStep step : steps()) {
            for (WorkStep.Charge charge : step.charges()) {
                double copies = charge.onEachTask() ? (double) step.tasks().tasks() : 1;
                units.merge(charge.price(), charge.units() * copies * runsOf(step), Double::sum);
            }
        }
        return units;
    }

    /** As if the other steps cost nothing. */
    Effort effortOf(Predicate<WorkStep> counts) {
        IdentityHashMap<WorkStep, Double> ends = new IdentityHashMap<>();
        Map<WorkStep, Double> merged = new HashMap<>();
        for (WorkStep step : steps()) {
            WorkStep scan = mergedInto.get(step.first());
            if (scan != null && counts.test(step)) {
                merged.merge(scan, step.duration() * runsOf(step), Double::sum);
            }
        }
        double work = 0;
        for (WorkStep step : steps()) {
            boolean isCounted = counts.test(step);
            work += isCounted ? workOf(step) : 0;
            double duration = isCounted ? step.duration() : 0;
            Double ofStage = merged.get(mergedInto.get(step.first()));
            double end =
                    ofStage == null ? startOf(step, ends) + duration : endInMergedStage(step, duration, ofStage, ends);
            ends.put(step, Math.min(MOST, end));
        }
        double waiting = 0;
        for (List<WorkStep> results : statements) {
            waiting += results.stream()
                    .mapToDouble(step -> ends.getOrDefault(step, 0.0))
                    .max()
                    .orElse(0);
        }
        return new Effort(work, waiting);
    }

    /** {@code ofStage} counts this step and those before it already, but not the wait for a map join's other side. */
    private static double endInMergedStage(
            WorkStep step, double duration, double ofStage, IdentityHashMap<WorkStep, Double> ends) {
        double end = ofStage;
        for (WorkStep input : step.inputs()) {
            end = Math.max(end, ends.getOrDefault(input, 0.0) + (input.first().equals(step.first()) ? 0 : duration));
        }
        return end;
    }

    private static double startOf(WorkStep step, IdentityHashMap<WorkStep, Double> ends) {
        double inTurn = 0;
        double abreast = 0;
        for (WorkStep input : step.inputs()) {
            double end = ends.getOrDefault(input, 0.0);
            if (step.start() == WorkStep.Start.AFTER_SERIAL_UNION && !input.isInScan()) {
                inTurn += end;
            } else {
                abreast = Math.max(abreast, end);
            }
        }
        return inTurn + abreast;
    }

    /** Each after its inputs. */
    List<WorkStep> steps() {
        return steps.get();
    }

    List<List<WorkStep>> statements() {
        return statements;
    }

    List<Remark> remarks() {
        return remarks;
    }

    double workOf(WorkStep step) {
        return step.work() * runsOf(step);
    }

    double runsOf(WorkStep step) {
        return free.contains(step) ? 0 : runs.get().getOrDefault(step, 0.0);
    }

    private List<WorkStep> findSteps() {
        List<WorkStep> found = new ArrayList<>();
        Set<WorkStep> opened = identitySet();
        Set<WorkStep> closed = identitySet();
        Deque<WorkStep> pending = new ArrayDeque<>();
        statements.forEach(pending::addAll);
        while (!pending.isEmpty()) {
            WorkStep next = pending.peek();
            if (opened.add(next)) {
                next.inputs().stream().filter(input -> !opened.contains(input)).forEach(pending::push);
            } else if (closed.add(pending.pop())) {
                found.add(next);
            }
        }
        return found;
    }

    /** A step runs once for each run of each of its readers, since a CTE is inlined. */
    private IdentityHashMap<WorkStep, Double> countRuns() {
        IdentityHashMap<WorkStep, Double> counts = new IdentityHashMap<>();
        statements.forEach(results -> results.forEach(result -> counts.merge(result, 1.0, Double::sum)));
        for (int i = steps().size() - 1; i >= 0; i--) {
            WorkStep step = steps().get(i);
            double own = reused.contains(step) ? 1 : Math.min(MOST, counts.getOrDefault(step, 0.0));
            counts.put(step, own);
            step.inputs().forEach(input -> counts.merge(input, own, Double::sum));
        }
        return counts;
    }

    static Set<WorkStep> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }
}
