package dev.hivetune.report.html;

import dev.hivetune.cost.Gain;
import dev.hivetune.optimize.Diff;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.secrets.Secrets;
import java.util.Optional;

/**
 * One change: why, what it should bring, how it was checked, and its text. What takes time or room is made only
 * for a card that the page shows.
 *
 * @param assumption what was taken for granted, where there were no statistics
 */
record ChangeCard(
        FindingPlace place,
        String strategy,
        String why,
        String effect,
        String evidence,
        Gain.Basis basis,
        Optional<String> assumption,
        Diff text) {
    static ChangeCard of(Optimized.Change change, Secrets secrets) {
        Gain.Basis basis = change.gain().basis();
        return new ChangeCard(
                FindingPlace.of(change.finding()),
                change.strategy(),
                secrets.hiddenIn(change.finding().message()),
                TerminalReport.isRepair(change)
                        ? "the statement now parses"
                        : secrets.hiddenIn(change.gain().effect()),
                secrets.hiddenIn(change.evidence()),
                basis,
                basis instanceof Gain.Assumed assumed
                        ? Optional.of(secrets.hiddenIn(assumed.assumption()))
                        : Optional.empty(),
                SideBySide.masked(change.diff(), secrets));
    }

    Optional<Gain.Estimated> estimate() {
        return basis instanceof Gain.Estimated estimated ? Optional.of(estimated) : Optional.empty();
    }

    Optional<StageChart> chart() {
        return StageChart.of(basis);
    }

    SideBySide diff() {
        return SideBySide.of(text);
    }

    Optional<RowCounts> busiest() {
        return estimate()
                .map(known ->
                        new RowCounts(known.before().busiest(), known.after().busiest()));
    }

    double saving() {
        return busiest().map(RowCounts::saved).orElse(0.0);
    }

    Optional<RowCounts> work() {
        return estimate()
                .map(known ->
                        new RowCounts(known.before().total(), known.after().total()));
    }

    Optional<String> working() {
        return estimate().flatMap(Gain.Estimated::working);
    }
}
