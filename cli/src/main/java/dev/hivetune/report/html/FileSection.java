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

    private static final int MOST_REMARKS_OF_A_RULE = 50;

    private static final int CHANGE_WEIGHT = 10;

    private final String id;
    private final String name;
    private final List<ChangeCard> changes = new ArrayList<>();
    private final List<TrialCard> trials = new ArrayList<>();
    private final Map<UnchangedItem.Kind, List<UnchangedItem>> remarks = new EnumMap<>(UnchangedItem.Kind.class);
    private final Set<Place> shown = new HashSet<>();
    private Shift busiest = Shift.NONE;

    FileSection(String id, String name) {
        this.id = id;
        this.name = name;
    }

    void add(ChangeCard change) {
        changes.add(change);
        shown.add(change.place());
        busiest = busiest.plus(change.busiest().orElse(Shift.NONE));
    }

    void add(TrialCard trial) {
        trials.add(trial);
    }

    void add(UnchangedItem remark) {
        remarks.computeIfAbsent(remark.kind(), first -> new ArrayList<>()).add(remark);
        shown.add(remark.place());
    }

    boolean shows(Place place) {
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

    List<UnchangedItem> remarks(UnchangedItem.Kind kind) {
        return remarks.getOrDefault(kind, List.of());
    }

    /** The first of each rule, in the order of the file. */
    List<UnchangedItem> listedRemarks(UnchangedItem.Kind kind) {
        Map<String, Integer> counts = new HashMap<>();
        List<UnchangedItem> listed = new ArrayList<>();
        for (UnchangedItem remark : remarks(kind)) {
            if (counts.merge(remark.place().rule(), 1, Integer::sum) <= MOST_REMARKS_OF_A_RULE) {
                listed.add(remark);
            }
        }
        listed.sort(Comparator.comparingInt(remark -> remark.place().line()));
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

    /** Roughly how much of the page it takes, in remarks. */
    int weight() {
        return CHANGE_WEIGHT * Math.min(MOST_CHANGES, changes.size())
                + Arrays.stream(UnchangedItem.Kind.values())
                        .mapToInt(kind -> listedRemarks(kind).size())
                        .sum();
    }

    /** Over the changes that have an estimate. */
    Optional<Shift> busiest() {
        return Optional.of(busiest).filter(sum -> !sum.equals(Shift.NONE));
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
        return shown.stream().map(Place::rule).distinct().sorted().toList();
    }
}
