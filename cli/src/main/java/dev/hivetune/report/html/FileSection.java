package dev.hivetune.report.html;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the page says about one file. */
final class FileSection {
    /** A browser does not cope with the page of a script that has tens of thousands. */
    private static final int MOST_CHANGES = 100;

    private static final int MOST_ITEMS_OF_A_RULE = 50;

    private static final int CHANGE_WEIGHT = 10;

    private final String id;
    private final String name;
    private final List<ChangeCard> changes = new ArrayList<>();
    private final List<TrialCard> trials = new ArrayList<>();
    private final Map<UnchangedItem.Kind, List<UnchangedItem>> items = new EnumMap<>(UnchangedItem.Kind.class);
    private final Set<FindingPlace> shown = new HashSet<>();
    private RowCounts busiest = RowCounts.NONE;

    FileSection(String id, String name) {
        this.id = id;
        this.name = name;
    }

    void add(ChangeCard change) {
        changes.add(change);
        shown.add(change.place());
        busiest = busiest.plus(change.busiest().orElse(RowCounts.NONE));
    }

    void add(TrialCard trial) {
        trials.add(trial);
    }

    void add(UnchangedItem item) {
        items.computeIfAbsent(item.kind(), first -> new ArrayList<>()).add(item);
        shown.add(item.place());
    }

    boolean shows(FindingPlace place) {
        return shown.contains(place);
    }

    String id() {
        return id;
    }

    String name() {
        return name;
    }

    List<ChangeCard> changes() {
        return changes;
    }

    List<TrialCard> trials() {
        return trials;
    }

    List<UnchangedItem> unchanged(UnchangedItem.Kind kind) {
        return items.getOrDefault(kind, List.of());
    }

    /** The first of each rule, in the order of the file. */
    List<UnchangedItem> listedUnchanged(UnchangedItem.Kind kind) {
        Map<String, Integer> counts = new HashMap<>();
        List<UnchangedItem> listed = new ArrayList<>();
        for (UnchangedItem item : unchanged(kind)) {
            if (counts.merge(item.place().rule(), 1, Integer::sum) <= MOST_ITEMS_OF_A_RULE) {
                listed.add(item);
            }
        }
        listed.sort(Comparator.comparingInt(item -> item.place().line()));
        return listed;
    }

    /** Those that gain most, in the order of the file. */
    List<ChangeCard> listedChanges() {
        return changesByGain().stream()
                .sorted(Comparator.comparingInt(
                                (ChangeCard change) -> change.place().line())
                        .thenComparingInt(change -> change.place().column()))
                .toList();
    }

    /** Roughly how much of the page it takes, in items. */
    int weight() {
        return CHANGE_WEIGHT * Math.min(MOST_CHANGES, changes.size())
                + Arrays.stream(UnchangedItem.Kind.values())
                        .mapToInt(kind -> listedUnchanged(kind).size())
                        .sum();
    }

    /** Over the changes that have an estimate. */
    Optional<RowCounts> busiest() {
        return Optional.of(busiest).filter(sum -> !sum.equals(RowCounts.NONE));
    }

    double saving() {
        return busiest.saved();
    }

    List<ChangeCard> changesByGain() {
        return changes.stream()
                .sorted(Comparator.comparingDouble(ChangeCard::saving).reversed())
                .limit(MOST_CHANGES)
                .toList();
    }

    String idOf(ChangeCard change) {
        return id + "-" + change.place().line() + "-" + change.place().column() + "-"
                + change.place().rule();
    }

    boolean isQuiet() {
        return shown.isEmpty() && trials.isEmpty();
    }

    List<String> rules() {
        return shown.stream().map(FindingPlace::rule).distinct().sorted().toList();
    }
}
