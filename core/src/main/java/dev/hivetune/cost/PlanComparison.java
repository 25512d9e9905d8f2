package dev.hivetune.cost;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Two plans for the same data. Whether the second pays is judged on the steps that differ and the scans that they run
 * in, so that the rest of a long statement does not hide a gain.
 */
final class PlanComparison {
    private static final double LEAST_SPEEDUP = 1.5;
    private static final double LEAST_SAVING = 1.25;

    /** What a gain in work or in the wait may cost in the other, and what a wrong guess may cost in either. */
    private static final double LITTLE = 1.5;

    /** Of the whole statements, a loss that is little however it compares with the steps that differ. */
    private static final double HARDLY = 1.15;

    /** Half a second, which is less than starting a task takes on a cluster. */
    private static final double NEGLIGIBLE = 500_000;

    /** Two forms come to their estimates of the same step in different ways. */
    private static final double SAME = 1.05;

    private final WorkPlan before;
    private final WorkPlan after;
    private final Set<WorkStep> changed = WorkPlan.identitySet();
    private final List<List<WorkStep>> matched = new ArrayList<>();
    private final Effort changedBefore;
    private final Effort changedAfter;

    PlanComparison(WorkPlan before, WorkPlan after) {
        this.before = before;
        this.after = after;
        Map<List<WorkStep.Price>, List<WorkStep>> old = byKind(before);
        byKind(after)
                .forEach(
                        (kind, steps) -> markUnmatched(Objects.requireNonNullElse(old.remove(kind), List.of()), steps));
        old.values().forEach(changed::addAll);
        addScans();
        this.changedBefore = before.effortOf(changed::contains);
        this.changedAfter = after.effortOf(changed::contains);
    }

    WorkPlan before() {
        return before;
    }

    WorkPlan after() {
        return after;
    }

    /** Of the steps that differ, the second plan's effort as a share of the first's. */
    Effort ratio() {
        return changedAfter.over(changedBefore);
    }

    boolean wins() {
        Effort ratio = ratio();
        boolean isQuicker =
                ratio.waiting() * LEAST_SPEEDUP <= 1 && changedBefore.waiting() - changedAfter.waiting() >= NEGLIGIBLE;
        boolean isCheaper =
                ratio.work() * LEAST_SAVING <= 1 && changedBefore.work() - changedAfter.work() >= 2 * NEGLIGIBLE;
        return (isQuicker || isCheaper) && losesLittle() && ratio.work() * ratio.waiting() <= 1;
    }

    boolean losesLittle() {
        Effort ratio = ratio();
        return (ratio.work() <= LITTLE
                        || after.effort().work() <= before.effort().work() * HARDLY)
                && (ratio.waiting() <= LITTLE
                        || freesSlots(ratio)
                        || changedAfter.waiting() - changedBefore.waiting() < NEGLIGIBLE);
    }

    /** The wait takes scans to run side by side. They share a cluster's slots, so one scan that does the work of several waits less than that. */
    private boolean freesSlots(Effort ratio) {
        return scansIn(after) < scansIn(before) && ratio.work() * ratio.waiting() <= 1;
    }

    /** How many times as often the steps that differ scan a table, if that is more often. A staged table is not guessed at. */
    double moreScans() {
        return stages() ? 1 : Math.max(1, scansIn(after) / Math.max(1, scansIn(before)));
    }

    private boolean stages() {
        return after.statements().size() > before.statements().size();
    }

    private double scansIn(WorkPlan plan) {
        return (double) plan.steps().stream()
                .filter(step -> step.inputs().isEmpty() && step.rows() > 0 && changed.contains(step))
                .count();
    }

    boolean isSmall() {
        return before.effort().work() < 4 * NEGLIGIBLE;
    }

    /** Of the whole statements. A shorter wait off the critical path counts by half: the next rewrite may expose it. */
    double score() {
        Effort whole = after.effort().over(before.effort());
        double ifCritical = 1
                + (changedAfter.waiting() - changedBefore.waiting())
                        / (before.effort().waiting() + 1);
        return Math.sqrt(whole.work() * (whole.waiting() + Math.max(0, ifCritical)) / 2);
    }

    /** The remarks on the first plan that are about what the second does differently, the most telling first. */
    List<Remark> remarks() {
        Map<String, Integer> left = new HashMap<>();
        after.remarks().forEach(remark -> left.merge(remark.subject(), 1, Integer::sum));
        List<Remark> removed = new ArrayList<>();
        List<Remark> altered = new ArrayList<>();
        for (Remark remark : before.remarks()) {
            if (remark.force() == Remark.Force.EXPLAINS_STAGING && !stages()) {
                continue;
            }
            if (left.merge(remark.subject(), -1, Integer::sum) < 0) {
                removed.add(remark);
            } else if (changed.contains(remark.step())
                    && remark.force() != Remark.Force.EXPLAINS_STAGING
                    && remark.force() != Remark.Force.REFUSES) {
                altered.add(new Remark(remark.step(), remark.reason(), Remark.Force.EXPLAINS, remark.subject()));
            }
        }
        removed.sort(Comparator.comparing(Remark::force));
        removed.addAll(altered);
        return removed;
    }

    /** A change is weighed against the scans that it runs in, or that send it their rows. */
    private void addScans() {
        Set<WorkStep> scans = WorkPlan.identitySet();
        for (WorkStep step : changed) {
            Stream.concat(Stream.of(step), step.inputs().stream())
                    .filter(WorkStep::isInScan)
                    .forEach(inScan -> scans.add(inScan.first()));
        }
        matched.stream()
                .filter(pair -> pair.stream().anyMatch(step -> scans.contains(step.first())))
                .forEach(changed::addAll);
    }

    private static Map<List<WorkStep.Price>, List<WorkStep>> byKind(WorkPlan plan) {
        return plan.steps().stream()
                .sorted(Comparator.comparingDouble(plan::workOf).thenComparingDouble(WorkStep::duration))
                .collect(groupingBy(step ->
                        step.charges().stream().map(WorkStep.Charge::price).toList()));
    }

    /** Both lists are in order of work. */
    private void markUnmatched(List<WorkStep> old, List<WorkStep> fresh) {
        int i = 0;
        int j = 0;
        while (i < old.size() && j < fresh.size()) {
            double work = before.workOf(old.get(i));
            double freshWork = after.workOf(fresh.get(j));
            boolean isSameWork = isSame(work, freshWork);
            if (isSameWork && isSame(old.get(i).duration(), fresh.get(j).duration())) {
                matched.add(List.of(old.get(i++), fresh.get(j++)));
            } else if (isSameWork ? old.get(i).duration() < fresh.get(j).duration() : work < freshWork) {
                changed.add(old.get(i++));
            } else {
                changed.add(fresh.get(j++));
            }
        }
        changed.addAll(old.subList(i, old.size()));
        changed.addAll(fresh.subList(j, fresh.size()));
    }

    private static boolean isSame(double one, double other) {
        return one <= other * SAME && other <= one * SAME;
    }
}
