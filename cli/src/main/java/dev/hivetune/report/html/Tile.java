package dev.hivetune.report.html;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.hivetune.optimize.Coverage;
import dev.hivetune.report.Summary;
import dev.hivetune.report.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One of the figures at the top of the page.
 *
 * @param basis how the figure is known: {@code estimated}, {@code measured}, or empty for a count
 */
record Tile(String title, String basis, String figure, String detail, boolean good) {
    static List<Tile> of(Page page) {
        Stream<Tile> gains =
                page.command() == ReportedCommand.TUNE ? measured(page.trials()) : estimated(page.changes());
        return Stream.of(gains, Stream.of(changes(page), findings(page)), statements(page.coverage()))
                .flatMap(tiles -> tiles)
                .toList();
    }

    private static Stream<Tile> statements(Coverage coverage) {
        long read = coverage.counts().stream().mapToLong(Coverage.Count::read).sum();
        return coverage.counts().isEmpty()
                ? Stream.empty()
                : Stream.of(new Tile("Statements read", "", Words.number(read), Summary.byEngine(coverage), false));
    }

    private static Stream<Tile> estimated(List<ChangeCard> changes) {
        List<RowCounts> busiest =
                changes.stream().flatMap(change -> change.busiest().stream()).toList();
        if (busiest.isEmpty()) {
            return changes.stream().anyMatch(change -> change.assumption().isPresent())
                    ? Stream.of(new Tile(
                            "Gain",
                            "",
                            "No estimate",
                            "An estimate needs statistics, from --stats or -u. To measure instead, use hivetune tune.",
                            false))
                    : Stream.empty();
        }
        List<RowCounts> work =
                changes.stream().flatMap(change -> change.work().stream()).toList();
        String scope = busiest.size() == changes.size()
                ? ""
                : ", in the " + Words.number(busiest.size()) + " of " + Words.count(changes.size(), "change")
                        + " with an estimate";
        return Stream.of(sum("Rows on the busiest tasks", busiest, scope), sum("Rows on all tasks", work, ""));
    }

    private static Tile sum(String title, List<RowCounts> shifts, String scope) {
        RowCounts sum = shifts.stream().reduce(RowCounts.NONE, RowCounts::plus);
        return new Tile(title, "estimated", sum.verdict(), sum.rows() + scope, sum.isGain());
    }

    /** Savings add up, but times do not: a trial of several statements starts from what their own trials left. */
    private static Stream<Tile> measured(List<TrialCard> trials) {
        Optional<TrialCard> best = trials.stream()
                .filter(trial -> trial.win().isPresent())
                .max(Comparator.comparing(trial -> trial.win().orElseThrow().saved()));
        if (best.isEmpty()) {
            return Stream.of(
                    trials.stream().noneMatch(TrialCard::isMeasured)
                            ? new Tile(
                                    "Gain", "", "Not measured", "No candidate could be both compared and timed.", false)
                            : new Tile(
                                    "Time saved",
                                    "measured",
                                    "None",
                                    "No candidate gave the same rows and was measurably faster.",
                                    false));
        }
        List<Duration> savings = trials.stream()
                .flatMap(trial -> trial.win().stream())
                .map(TrialCard.Win::saved)
                .toList();
        TrialCard.Win win = best.get().win().orElseThrow();
        return Stream.of(
                new Tile(
                        "Time saved on each run",
                        "measured",
                        Words.time(savings.stream().reduce(Duration.ZERO, Duration::plus)),
                        savings.size() + " of " + Words.count(trials.size(), "trial") + " found a faster form on "
                                + best.get().engine(),
                        true),
                new Tile(
                        "Largest saving",
                        "measured",
                        win.verdict(),
                        win.times() + ", at line " + best.get().line(),
                        true));
    }

    private static Tile changes(Page page) {
        long files =
                page.ranked().stream().filter(file -> !file.changes().isEmpty()).count();
        String detail = page.isOfOneFile() || files == 0
                ? page.changes().stream()
                        .map(change -> change.place().rule())
                        .distinct()
                        .collect(joining(", "))
                : "in " + Words.number(files) + " of " + Words.count(page.fileCount(), "file");
        return new Tile(
                page.command().changesTitle(), "", Words.number(page.changes().size()), detail, false);
    }

    private static Tile findings(Page page) {
        List<UnchangedItem> items = Arrays.stream(UnchangedItem.Kind.values())
                .flatMap(kind -> page.unchanged(kind).stream())
                .toList();
        long fine = items.stream().filter(UnchangedItem::isFine).count();
        Map<UnchangedItem.Kind, Long> counts = items.stream()
                .filter(item -> !item.isFine())
                .collect(groupingBy(UnchangedItem::kind, TreeMap::new, counting()));
        List<String> details = new ArrayList<>();
        counts.forEach((kind, count) -> details.add(kind.counted(count)));
        if (fine > 0) {
            details.add(Words.count(fine, "place") + (fine == 1 ? " is" : " are") + " fine as written");
        }
        return new Tile(
                "Findings that remain", "", Words.number(items.size() - fine), String.join(", ", details), false);
    }
}
