package dev.hivetune.tune;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Decides whether run times differ by more than chance. A busy machine only ever adds time, so a candidate is compared with the
 * baseline's fastest run.
 */
final class TimingNoise {
    static final int LEAST_RUNS = 2;
    static final int USUAL_RUNS = 3;
    static final int MOST_RUNS = 5;

    private static final double LEAST_GAIN = 1.1;
    private static final double CLEAR_GAIN = 1.5;

    /** Less is not worth a change to a script, and is within what a pause of the garbage collector takes. */
    private static final Duration LEAST_SAVING = Duration.ofMillis(50);

    private TimingNoise() {}

    /** Every run beats the baseline's fastest, but for one in five, and the median does so by a margin. */
    static boolean isFaster(List<Duration> candidate, List<Duration> baseline) {
        int runs = Math.min(candidate.size(), baseline.size());
        if (runs < USUAL_RUNS) {
            return isClearlyFaster(candidate, baseline);
        }
        Duration bar = Collections.min(baseline);
        long misses = candidate.stream().filter(run -> run.compareTo(bar) >= 0).count();
        return misses <= runs / MOST_RUNS && beats(median(candidate), bar, LEAST_GAIN);
    }

    /** So much that more runs would tell nothing new. */
    static boolean isClearlyFaster(List<Duration> candidate, List<Duration> baseline) {
        return Math.min(candidate.size(), baseline.size()) >= LEAST_RUNS
                && beats(Collections.max(candidate), Collections.min(baseline), CLEAR_GAIN);
    }

    /** Even its best run is not enough. */
    static boolean isHopeless(List<Duration> candidate, List<Duration> baseline) {
        return candidate.size() >= LEAST_RUNS
                && !beats(Collections.min(candidate), Collections.min(baseline), LEAST_GAIN);
    }

    static Duration median(List<Duration> runs) {
        List<Duration> sorted = runs.stream().sorted().toList();
        return sorted.get((runs.size() - 1) / 2)
                .plus(sorted.get(runs.size() / 2))
                .dividedBy(2);
    }

    private static boolean beats(Duration time, Duration bar, double gain) {
        return (double) time.toNanos() * gain <= (double) bar.toNanos()
                && bar.minus(time).compareTo(LEAST_SAVING) >= 0;
    }
}
