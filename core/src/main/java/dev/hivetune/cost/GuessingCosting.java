package dev.hivetune.cost;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.plan.BoundStatement;
import dev.hivetune.syntax.Lazy;
import dev.hivetune.syntax.Span;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * Costs every form under the same few {@link Guess}es about what the statistics leave open. A form pays if it wins under
 * most of them, and loses little under any.
 */
public final class GuessingCosting implements Costing {
    /** Figures that the guesses change by less than this are estimates. */
    private static final double AGREEMENT = 1.2;

    private record Baseline(Scenario scenario, Lazy<WorkPlan> plan) {}

    private final List<StatementReading> asWritten;
    private final WorkPlan.Planner planner;
    private final List<Baseline> baselines;

    public GuessingCosting(List<BoundStatement> statements, Statistics statistics, WorkPlan.Planner planner) {
        List<StatementReading> readings = StatementReading.ofQueries(statements);
        this.asWritten = readings;
        this.planner = planner;
        Lazy<Set<TableName>> driving = new Lazy<>(() -> StatementReading.drivingTablesOf(readings));
        Lazy<KeyEvidence> evidence = new Lazy<>(() -> KeyEvidence.in(
                Cardinality.of(readings, new Scenario(statistics, Guess.ALL.get(0), () -> KeyEvidence.NONE, driving))));
        this.baselines = Guess.ALL.stream()
                .map(guess -> new Scenario(statistics, guess, evidence, driving))
                .map(scenario -> new Baseline(scenario, new Lazy<>(() -> plan(readings, scenario, planner))))
                .toList();
    }

    @Override
    public Payoff payoffOf(List<BoundStatement> form, String effect) {
        List<PlanComparison> comparisons = compare(form);
        double score = score(comparisons);
        Optional<Load> before = agreed(comparisons, PlanComparison::before);
        Optional<Load> after = before.flatMap(known -> agreed(comparisons, PlanComparison::after));
        PlanComparison likeliest = comparisons.get(0);
        Gain gain = after.isPresent()
                ? Gain.estimated(effect, before.orElseThrow(), after.get())
                : new Gain(
                        effect,
                        new Gain.Assumed(
                                (isSized() ? "the columns' values are guessed; " : "tables are taken to be big; ")
                                        + command() + " would give an estimate",
                                new PlanOutline(likeliest.before()).sketch(),
                                new PlanOutline(likeliest.after()).sketch()));
        return new Payoff(gain, score, objection(comparisons, score, after.isPresent()));
    }

    @Override
    public boolean overloadsOneTask(Span place) {
        return baselines.get(0).plan().get().overloads().stream().anyMatch(span -> span.contains(place));
    }

    /** One for each guess, or a single one where nothing had to be guessed. */
    public List<WorkPlan> plansOf(List<BoundStatement> form) {
        return compare(form).stream().map(PlanComparison::after).toList();
    }

    private List<PlanComparison> compare(List<BoundStatement> form) {
        List<StatementReading> readings = StatementReading.ofQueries(form);
        List<PlanComparison> comparisons = new ArrayList<>();
        for (Baseline baseline : baselines) {
            comparisons.add(new PlanComparison(baseline.plan().get(), plan(readings, baseline.scenario(), planner)));
            if (!baseline.scenario().hasGuessed()) {
                break;
            }
        }
        return comparisons;
    }

    /** What it costs to read a table once more is the least sure of all guesses, so without sizes it counts in full. */
    private double score(List<PlanComparison> comparisons) {
        double mean = Math.exp(comparisons.stream()
                .mapToDouble(one -> Math.log(one.score()))
                .average()
                .orElseThrow());
        return isSized() ? mean : mean * comparisons.get(0).moreScans();
    }

    private Optional<String> objection(List<PlanComparison> comparisons, double score, boolean isEstimated) {
        PlanComparison likeliest = comparisons.get(0);
        List<Remark> refusals = refusals(likeliest.after());
        int refusedBefore = refusals(likeliest.before()).size();
        if (refusals.size() != refusedBefore) {
            return refusals.size() > refusedBefore
                    ? Optional.of(refusals.get(0).reason().get())
                    : Optional.empty();
        }
        List<Remark> remarks = likeliest.remarks();
        boolean pays = score < 1
                && remarks.stream().noneMatch(remark -> remark.force() == Remark.Force.FORBIDS)
                && 2 * comparisons.stream().filter(PlanComparison::wins).count() > comparisons.size()
                && comparisons.stream().allMatch(PlanComparison::losesLittle);
        if (pays) {
            return Optional.empty();
        } else if (isEstimated && likeliest.isSmall()) {
            return Optional.of("it reads too few rows for a rewrite to pay");
        } else if (!remarks.isEmpty()) {
            return Optional.of(remarks.get(0).reason().get());
        }
        Effort ratio = likeliest.ratio();
        return Optional.of(
                isEstimated
                        ? "a rewrite would not pay: by the estimate, the stages that change would take %s of the work and %s of the wait"
                                .formatted(Amounts.share(ratio.work()), Amounts.share(ratio.waiting()))
                        : "whether a rewrite pays depends on the data; " + command() + " would tell");
    }

    private static List<Remark> refusals(WorkPlan plan) {
        return plan.remarks().stream()
                .filter(remark -> remark.force() == Remark.Force.REFUSES)
                .toList();
    }

    /** The plan's figures, unless they depend on the guess. */
    private Optional<Load> agreed(List<PlanComparison> comparisons, Function<PlanComparison, WorkPlan> plan) {
        if (!isSized()) {
            return Optional.empty();
        }
        List<Load> loads = comparisons.stream()
                .map(one -> new PlanOutline(plan.apply(one)).load())
                .toList();
        return agree(loads, Load::total) && agree(loads, Load::busiest) ? Optional.of(loads.get(0)) : Optional.empty();
    }

    private static boolean agree(List<Load> loads, ToDoubleFunction<Load> figure) {
        DoubleSummaryStatistics all = loads.stream().mapToDouble(figure).summaryStatistics();
        return all.getMax() <= all.getMin() * AGREEMENT;
    }

    private boolean isSized() {
        return !baselines.get(0).scenario().hasGuessedSize();
    }

    private String command() {
        return Estimator.commandFor(
                asWritten.stream()
                        .flatMap(statement -> statement.statement().results().stream())
                        .toList(),
                true);
    }

    private static WorkPlan plan(List<StatementReading> statements, Scenario scenario, WorkPlan.Planner planner) {
        WorkPlan plan = new WorkPlan();
        planner.plan(Cardinality.of(statements, scenario), plan);
        return plan;
    }
}
