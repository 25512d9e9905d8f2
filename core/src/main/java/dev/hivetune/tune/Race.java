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

    private final Track track;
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
    record Track(Sandbox sandbox, Variants variants, Budget budget, Consumer<String> progress) {}

    /** {@code first} is the baseline's first run, if it had one. */
    record Result(
            OptionalLong rows, MeasuredCandidate baseline, List<MeasuredCandidate> candidates, Optional<Run> first) {}

    /** Beyond its {@code share} of the budget, it takes on no further candidate and no run that it can do without. */
    Race(Track track, TuningStep step, State before, MeasuredCandidate baseline, Duration share) {
        this.track = track;
        this.step = step;
        this.before = before;
        this.baseline = baseline;
        this.deadline = track.budget().elapsed().plus(share);
        this.waiting = new ArrayDeque<>(step.candidates());
    }

    Result hold() {
        try {
            while (!waiting.isEmpty() && hasTimeForAnother() && admitNext()) {
                waiting.remove();
            }
            for (int round = 1; !racing().isEmpty() && needs(round); round++) {
                lap(round);
            }
        } catch (OutOfTime e) {
            // What was measured so far may be enough.
        }
        waiting.forEach(
                left -> candidates.add(MeasuredCandidate.of(step, left.draft()).decide(UNDECIDED, whyNotRun)));
        judge();
        return new Result(rows, baseline.decide(BASELINE, ""), candidates, first);
    }

    private boolean hasTimeForAnother() {
        return !track.budget().isSpent() && (racing().isEmpty() || fits((racing().size() + 2L) * Noise.USUAL_RUNS));
    }

    /** False if no candidate can be judged, because of the baseline or the budget. */
    private boolean admitNext() {
        TuningStep.Candidate next = waiting.element();
        track.progress()
                .accept("verifying " + MeasuredCandidate.of(step, next.draft()).label());
        Optimized verified = track.variants().verified(next.choice(), step.region());
        if (track.budget().isSpent()) {
            return false;
        }
        MeasuredCandidate entrant = MeasuredCandidate.of(step, verified);
        if (!verified.isChanged()) {
            String objection = verified.leftAlone().stream()
                    .map(Optimized.LeftAlone::reason)
                    .findFirst()
                    .orElse("");
            candidates.add(MeasuredCandidate.of(step, next.draft()).decide(UNDECIDED, "not run: " + objection));
        } else if (candidates.stream().noneMatch(other -> other.text().equals(entrant.text()))) {
            Optional<BaselineRows> known = reference();
            known.ifPresent(expected -> candidates.add(warmedUp(entrant, expected)));
            return known.isPresent();
        }
        return true;
    }

    private Optional<BaselineRows> reference() {
        if (reference == null) {
            Run warmUp = run(baseline, "warm-up", Budget.ENDLESS);
            first = Optional.of(warmUp);
            Optional<String> obstacle = warmUp.failure().map(skipped -> "the statement was skipped");
            BaselineRows tentative = new BaselineRows(warmUp, new RowComparison(track.sandbox(), before));
            obstacle.or(() -> selfDoubt(tentative))
                    .ifPresentOrElse(reason -> whyNotRun = "not run: " + reason, () -> reference = tentative);
        }
        return Optional.ofNullable(reference);
    }

    private Optional<String> selfDoubt(BaselineRows expected) {
        if (expected.run().time().compareTo(track.budget().remaining()) > 0) {
            return Optional.of("--budget is too short to repeat a run of "
                    + expected.run().time().toSeconds() + " s");
        }
        Run again = run(baseline, "run 1", Budget.ENDLESS);
        if (again.failure().isPresent()) {
            return again.failure().map(skipped -> "when the statement was repeated, " + skipped.reason());
        }
        baseline.took(again.time());
        Agreement agreement = compared(expected, again);
        if (agreement instanceof Agreement.Same same) {
            rows = OptionalLong.of(same.rows());
            return Optional.empty();
        }
        return Optional.of(
                agreement instanceof Agreement.Undecided undecided
                        ? undecided.cause()
                        : "the statement gives other rows each time, so no result could be compared");
    }

    private MeasuredCandidate warmedUp(MeasuredCandidate entrant, BaselineRows expected) {
        attempt(entrant, "warm-up").map(run -> compared(expected, run)).ifPresent(agreement -> {
            if (agreement instanceof Agreement.Undecided undecided) {
                entrant.decide(UNDECIDED, undecided.cause());
            } else if (agreement instanceof Agreement.OtherRows other) {
                entrant.decide(DIFFERENT, "other rows: " + other.second() + " against " + other.first());
            } else if (!(agreement instanceof Agreement.Same)) {
                entrant.decide(DIFFERENT, "other columns or results");
            }
        });
        return entrant;
    }

    private Agreement compared(BaselineRows expected, Run run) {
        track.progress().accept("comparing rows");
        Agreement agreement = expected.compare(run);
        track.sandbox().discard(run);
        return agreement;
    }

    private boolean needs(int round) {
        List<MeasuredCandidate> racing = racing();
        boolean open = racing.stream().anyMatch(entrant -> !Noise.isClearlyFaster(entrant.runs(), baseline.runs()));
        boolean affordable = fits(racing.size() + 1L);
        return round <= Noise.LEAST_RUNS
                || (round <= Noise.USUAL_RUNS && (open || affordable))
                || (round <= Noise.MOST_RUNS && open && affordable);
    }

    /** The order rotates, so that no form always runs after the same other. */
    private void lap(int round) {
        List<MeasuredCandidate> order = new ArrayList<>(racing());
        if (baseline.runs().size() < round) {
            order.add(baseline);
        }
        Collections.rotate(order, round - 1);
        for (MeasuredCandidate entrant : order) {
            attempt(entrant, "run " + round).ifPresent(run -> {
                entrant.took(run.time());
                track.sandbox().discard(run);
            });
        }
        racing().stream()
                .filter(entrant -> Noise.isHopeless(entrant.runs(), baseline.runs()))
                .forEach(this::notFaster);
    }

    /** Empty if the entrant failed or took too long, which decides it. */
    private Optional<Run> attempt(MeasuredCandidate entrant, String occasion) {
        Duration limit = Collections.max(baseline.runs()).multipliedBy(2).plus(GRACE);
        try {
            Run run = run(entrant, occasion, entrant.equals(baseline) ? Budget.ENDLESS : limit);
            run.failure().ifPresent(skipped -> entrant.decide(UNDECIDED, skipped.reason()));
            return Optional.of(run).filter(done -> done.failure().isEmpty());
        } catch (OutOfTime e) {
            if (track.budget().isSpent()) {
                throw e;
            }
            entrant.decide(NOT_FASTER, "slower: stopped at over twice the time");
            return Optional.empty();
        }
    }

    private Run run(MeasuredCandidate entrant, String occasion, Duration limit) {
        track.progress().accept(entrant.label() + ", " + occasion);
        return entrant.run(track.sandbox(), before, limit);
    }

    private boolean fits(long runs) {
        Duration needed = Noise.median(baseline.runs()).multipliedBy(runs);
        return track.budget().elapsed().plus(needed).compareTo(deadline) <= 0;
    }

    private void judge() {
        racing().stream()
                .filter(entrant -> Noise.isFaster(entrant.runs(), baseline.runs()))
                .sorted(Comparator.comparing(entrant -> Noise.median(entrant.runs())))
                .reduce((best, other) -> {
                    other.decide(BEATEN, "same rows and faster, but not the fastest");
                    return best;
                })
                .ifPresent(best -> best.decide(KEPT, "kept: same rows, and faster"));
        racing().forEach(this::notSeenFaster);
    }

    /** Only the budget, or a baseline that fails, ends an open race before its last round. */
    private void notSeenFaster(MeasuredCandidate entrant) {
        int runs = Math.min(entrant.runs().size(), baseline.runs().size());
        if (runs >= Noise.MOST_RUNS || (runs >= Noise.LEAST_RUNS && !gains(entrant))) {
            notFaster(entrant);
        } else if (!baseline.isRacing()) {
            entrant.decide(UNDECIDED, "same rows, but the original failed when it was timed");
        } else {
            entrant.decide(
                    UNDECIDED,
                    "same rows, but the budget ended after " + runs + " of " + Noise.MOST_RUNS
                            + " runs; give a longer --budget");
        }
    }

    private boolean gains(MeasuredCandidate entrant) {
        return Noise.median(entrant.runs()).compareTo(Noise.median(baseline.runs())) < 0;
    }

    private void notFaster(MeasuredCandidate entrant) {
        entrant.decide(NOT_FASTER, gains(entrant) ? "same rows, gain within noise" : "same rows, not faster");
    }

    private List<MeasuredCandidate> racing() {
        return candidates.stream().filter(MeasuredCandidate::isRacing).toList();
    }
}
