package dev.hivetune.report.html;

import dev.hivetune.cost.Gain;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.Secrets;
import java.util.Optional;

/**
 * One change: why, what it should bring, how it was checked, and its text.
 *
 * @param assumption what was taken for granted, where there were no statistics
 */
record ChangeCard(
        Place place,
        String strategy,
        String why,
        String effect,
        String evidence,
        Optional<Gain.Estimated> estimate,
        Optional<String> assumption,
        Optional<StageChart> chart,
        SideBySide diff) {
    static ChangeCard of(Optimized.Change change, Secrets secrets) {
        Gain.Basis basis = change.gain().basis();
        return new ChangeCard(
                Place.of(change.finding()),
                change.strategy(),
                secrets.hiddenIn(change.finding().message()),
                secrets.hiddenIn(change.gain().effect()),
                secrets.hiddenIn(change.evidence()),
                basis instanceof Gain.Estimated estimated ? Optional.of(estimated) : Optional.empty(),
                basis instanceof Gain.Assumed assumed
                        ? Optional.of(secrets.hiddenIn(assumed.assumption()))
                        : Optional.empty(),
                StageChart.of(basis),
                SideBySide.of(change.diff(), secrets));
    }

    Optional<Shift> busiest() {
        return estimate.map(
                known -> new Shift(known.before().busiest(), known.after().busiest()));
    }

    double saving() {
        return busiest().map(Shift::saved).orElse(0.0);
    }

    Optional<Shift> work() {
        return estimate.map(
                known -> new Shift(known.before().total(), known.after().total()));
    }

    Optional<String> working() {
        return estimate.flatMap(Gain.Estimated::working);
    }
}
