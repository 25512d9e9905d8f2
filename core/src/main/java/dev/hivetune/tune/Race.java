package dev.hivetune.tune;

import static dev.hivetune.tune.Measurement.Outcome.BASELINE;
import static dev.hivetune.tune.Measurement.Outcome.BEATEN;
import static dev.hivetune.tune.Measurement.Outcome.DIFFERENT;
import static dev.hivetune.tune.Measurement.Outcome.KEPT;
import static dev.hivetune.tune.Measurement.Outcome.NOT_FASTER;
import static dev.hivetune.tune.Measurement.Outcome.UNDECIDED;

import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Variants;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.sandbox.OutOfTime;
import dev.hivetune.sandbox.Run;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.sandbox.State;
import dev.hivetune.verify.real.Agreement;
import dev.hivetune.verify.real.RowComparison;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Measures one step. The baseline runs twice, to warm up and to see that it agrees with itself. Each candidate is then
 * verified, and runs once to warm up and have its rows compared. Those that are equal take turns with the baseline, so
 * that a change in the cluster's load meets them all.
 */
final class Race {
    /** A candidate is stopped at twice the baseline's time, and this much more. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final String NO_TIME = "not run: --budget is too short";

    private final SharedContext context;
    private final TuningStep step;
    private final State before;
    private final MeasuredCandidate baseline;
    private final Duration deadline;
    private final List<MeasuredCandidate> candidates = new ArrayList<>();
    private final Deque<TuningStep.Candidate> waiting;
    private @Nullable BaselineRows reference;
    private Optional<Run> first = Optional.empty();
    private OptionalLong rows = OptionalLong.empty();
    private String whyNotRun = NO_TIME;

    /** What all races share. {@code progress} is told what starts now. */
    record SharedContext(Sandbox sandbox, Variants variants, Budget budget, Consumer<String> progress) {}

    /** {@code first} is the baseline's first run, if it had one. */
    record Result(
            OptionalLong rows, MeasuredCandidate baseline, List<MeasuredCandidate> candidates, Optional<Run> first) {}

    /** Beyond its {@code share} of the budget, it takes on no further candidate and no run that it can do without. */
    Race(SharedContext context, TuningStep step, State before, MeasuredCandidate baseline, Duration share) {
        this.context = context;
        this.step = step;
        this.before = before;
        this.baseline = baseline;
        this.deadline = context.budget().elapsed().plus(share);
        this.waiting = new ArrayDeque<>(step.candidates());
    }

    Result run() {
        try {
            while (!waiting.isEmpty() && hasTimeForAnother() && admitNext()) {
                waiting.remove();
            }
            for (int round = 1; !racing().isEmpty() && needsRound(round); round++) {
                runRound(round);
            }
        } catch (OutOfTime e) {
            // What was measured so far may be enough.
        }
        waiting.forEach(
                left -> candidates.add(MeasuredCandidate.of(step, left.draft()).decide(UNDECIDED, whyNotRun)));
        chooseWinner();
        return new Result(rows, baseline.decide(BASELINE, ""), candidates, first);
    }

    private boolean hasTimeForAnother() {
        return !context.budget().isSpent()
                && (racing().isEmpty() || hasTimeFor((racing().size() + 2L) * TimingNoise.USUAL_RUNS));
    }

    /** False if no candidate can be judged, because of the baseline or the budget. */
    private boolean admitNext() {
        TuningStep.Candidate next = waiting.element();
        context.progress()
                .accept("verifying " + MeasuredCandidate.of(step, next.draft()).label());
        Optimized verified = context.variants().verified(next.choice(), step.region());
        if (context.budget().isSpent()) {
            return false;
        }
        MeasuredCandidate candidate = MeasuredCandidate.of(step, verified);
        if (!verified.isChanged()) {
            String objection = verified.leftAlone().stream()
                    .map(Optimized.LeftAlone::reason)
                    .findFirst()
                    .orElse("");
            candidates.add(MeasuredCandidate.of(step, next.draft()).decide(UNDECIDED, "not run: " + objection));
        } else if (candidates.stream().noneMatch(other -> other.text().equals(candidate.text()))) {
            Optional<BaselineRows> known = reference();
            known.ifPresent(expected -> candidates.add(warmedUp(candidate, expected)));
            return known.isPresent();
        }
        return true;
    }

    private Optional<BaselineRows> reference() {
        if (reference == null) {
            Run warmUp = run(baseline, "warm-up", Budget.ENDLESS);
            first = Optional.of(warmUp);
            Optional<String> obstacle = warmUp.failure().map(skipped -> "the statement was skipped");
            BaselineRows tentative = new BaselineRows(warmUp, new RowComparison(context.sandbox(), before));
            obstacle.or(() -> whyNotRepeatable(tentative))
                    .ifPresentOrElse(reason -> whyNotRun = "not run: " + reason, () -> reference = tentative);
        }
        return Optional.ofNullable(reference);
    }

    private Optional<String> whyNotRepeatable(BaselineRows expected) {
        if (expected.run().time().compareTo(context.budget().remaining()) > 0) {
            return Optional.of("--budget is too short to repeat a run of "
                    + expected.run().time().toSeconds() + " s");
        }
        Run again = run(baseline, "run 1", Budget.ENDLESS);
        if (again.failure().isPresent()) {
            return again.failure().map(skipped -> "when the statement was repeated, " + skipped.reason());
        }
        baseline.addRun(again.time());
        Agreement agreement = compared(expected, again);
        if (agreement instanceof Agreement.Same same) {
            rows = OptionalLong.of(same.rows());
            return Optional.empty();
        }
        return Optional.of(
                agreement instanceof Agreement.Undecided undecided
                        ? undecided.cause()
                        : "the statement gives different rows each time, so no result could be compared");
    }

    private MeasuredCandidate warmedUp(MeasuredCandidate candidate, BaselineRows expected) {
        attempt(candidate, "warm-up").map(run -> compared(expected, run)).ifPresent(agreement -> {
            if (agreement instanceof Agreement.Undecided undecided) {
                candidate.decide(UNDECIDED, undecided.cause());
            } else if (agreement instanceof Agreement.OtherRows other) {
                candidate.decide(
                        DIFFERENT, "different rows: it has " + other.second() + ", the original " + other.first());
            } else if (!(agreement instanceof Agreement.Same)) {
                candidate.decide(DIFFERENT, "different columns or number of results");
            }
        });
        return candidate;
    }

    private Agreement compared(BaselineRows expected, Run run) {
        context.progress().accept("comparing rows");
        Agreement agreement = expected.compare(run);
        context.sandbox().discard(run);
        return agreement;
    }

    private boolean needsRound(int round) {
        List<MeasuredCandidate> racing = racing();
        boolean unclear =
                racing.stream().anyMatch(candidate -> !TimingNoise.isClearlyFaster(candidate.runs(), baseline.runs()));
        boolean affordable = hasTimeFor(racing.size() + 1L);
        return round <= TimingNoise.LEAST_RUNS
                || (round <= TimingNoise.USUAL_RUNS && (unclear || affordable))
                || (round <= TimingNoise.MOST_RUNS && unclear && affordable);
    }

    /** The order rotates, so that no form always runs after the same other. */
    private void runRound(int round) {
        List<MeasuredCandidate> order = new ArrayList<>(racing());
        if (baseline.runs().size() < round) {
            order.add(baseline);
        }
        Collections.rotate(order, round - 1);
        for (MeasuredCandidate candidate : order) {
            attempt(candidate, "run " + round).ifPresent(run -> {
                candidate.addRun(run.time());
                context.sandbox().discard(run);
            });
        }
        racing().stream()
                .filter(candidate -> TimingNoise.isHopeless(candidate.runs(), baseline.runs()))
                .forEach(this::notFaster);
    }

    /** Empty if the candidate failed or took too long, which decides it. */
    private Optional<Run> attempt(MeasuredCandidate candidate, String runName) {
        Duration limit = Collections.max(baseline.runs()).multipliedBy(2).plus(GRACE);
        try {
            Run run = run(candidate, runName, candidate.equals(baseline) ? Budget.ENDLESS : limit);
            run.failure().ifPresent(skipped -> candidate.decide(UNDECIDED, skipped.reason()));
            return Optional.of(run).filter(done -> done.failure().isEmpty());
        } catch (OutOfTime e) {
            if (context.budget().isSpent()) {
                throw e;
            }
            candidate.decide(NOT_FASTER, "slower: stopped at over twice the time");
            return Optional.empty();
        }
    }

    private Run run(MeasuredCandidate candidate, String runName, Duration limit) {
        context.progress().accept(candidate.label() + ", " + runName);
        return candidate.run(context.sandbox(), before, limit);
    }

    private boolean hasTimeFor(long runs) {
        Duration needed = TimingNoise.median(baseline.runs()).multipliedBy(runs);
        return context.budget().elapsed().plus(needed).compareTo(deadline) <= 0;
    }

    private void chooseWinner() {
        racing().stream()
                .filter(candidate -> TimingNoise.isFaster(candidate.runs(), baseline.runs()))
                .sorted(Comparator.comparing(candidate -> TimingNoise.median(candidate.runs())))
                .reduce((best, other) -> {
                    other.decide(BEATEN, "same rows and faster, but not the fastest");
                    return best;
                })
                .ifPresent(best -> best.decide(KEPT, "kept: same rows, and faster"));
        racing().forEach(this::decideWithoutWin);
    }

    /** Only the budget, or a baseline that fails, ends an open race before its last round. */
    private void decideWithoutWin(MeasuredCandidate candidate) {
        int runs = Math.min(candidate.runs().size(), baseline.runs().size());
        if (runs >= TimingNoise.MOST_RUNS || (runs >= TimingNoise.LEAST_RUNS && !hasLowerMedian(candidate))) {
            notFaster(candidate);
        } else if (!baseline.isRacing()) {
            candidate.decide(UNDECIDED, "same rows, but the original failed when it was timed");
        } else {
            candidate.decide(
                    UNDECIDED,
                    "same rows, but the budget ended after " + runs + " of " + TimingNoise.MOST_RUNS
                            + " runs; give a longer --budget");
        }
    }

    private boolean hasLowerMedian(MeasuredCandidate candidate) {
        return TimingNoise.median(candidate.runs()).compareTo(TimingNoise.median(baseline.runs())) < 0;
    }

    private void notFaster(MeasuredCandidate candidate) {
        candidate.decide(
                NOT_FASTER, hasLowerMedian(candidate) ? "same rows, not measurably faster" : "same rows, not faster");
    }

    private List<MeasuredCandidate> racing() {
        return candidates.stream().filter(MeasuredCandidate::isRacing).toList();
    }
}
