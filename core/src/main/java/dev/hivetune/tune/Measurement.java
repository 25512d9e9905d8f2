package dev.hivetune.tune;

import dev.hivetune.optimize.Optimized;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How one form of a statement fared.
 *
 * @param label such as {@code as written} or {@code distinct-bottleneck=flags}
 * @param changes those that make this form out of the original; their evidence is empty if it was never verified
 * @param runs the timed ones, without the warm-up
 * @param remark the outcome in words, with its cause
 */
public record Measurement(
        String label, List<Optimized.Change> changes, List<Duration> runs, Outcome outcome, String remark) {

    public enum Outcome {
        BASELINE,
        /** Equal, faster beyond noise, and the fastest such. It is in the tuned script. */
        KEPT,
        /** Equal and faster beyond noise, but another candidate is faster still. */
        BEATEN,
        /** Slower, or faster by no more than noise. */
        NOT_FASTER,
        /** It gave other rows than the baseline. */
        DIFFERENT,
        /** The verifier stopped it, it failed, the budget ended, or the baseline disagrees with itself. */
        UNDECIDED
    }

    public Measurement {
        changes = List.copyOf(changes);
        runs = List.copyOf(runs);
    }

    public Optional<Duration> median() {
        return runs.isEmpty() ? Optional.empty() : Optional.of(TimingNoise.median(runs));
    }

    public Optional<Duration> fastest() {
        return runs.stream().min(Comparator.naturalOrder());
    }

    public Optional<Duration> slowest() {
        return runs.stream().max(Comparator.naturalOrder());
    }
}
