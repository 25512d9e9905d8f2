package dev.hivetune.report.html;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the page says about one file. */
final class FileSection {
    private final String id;
    private final String name;
    private final List<ChangeCard> changes = new ArrayList<>();
    private final List<TrialCard> trials = new ArrayList<>();
    private final List<Remark> remarks = new ArrayList<>();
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

    void add(Remark remark) {
        remarks.add(remark);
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

    List<Remark> remarks(Remark.Kind kind) {
        return remarks.stream()
                .filter(remark -> remark.kind() == kind)
                .sorted(Comparator.comparingInt(remark -> remark.place().line()))
                .toList();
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
