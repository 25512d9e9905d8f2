package dev.hivetune.shell.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The shell's variables, and the files that the script has written, at one point of it. A branch costs as much as it
 * assigns, however many variables there are.
 */
final class ShellVariables {
    private static final Pattern NAME = Pattern.compile("[\\w.]++");

    /** What some variables hold, or that they are not set. */
    record State(Map<String, Optional<ShellValue>> values) {}

    private final Map<String, ShellValue> fromOutside = new HashMap<>();
    private final Map<String, ShellValue> values = new HashMap<>();

    /** For each piece of work under way, from the outermost: what the variables that it has changed held before. */
    private final List<State> journals = new ArrayList<>();

    private final Set<String> notYetExposed = new LinkedHashSet<>();
    private final Set<String> notYetForgotten = new LinkedHashSet<>();

    ShellValue get(String name) {
        return find(name)
                .orElseGet(() -> fromOutside.computeIfAbsent(
                        name, key -> ShellValue.unknown("is not set in this file", List.of())));
    }

    Optional<ShellValue> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    void set(String name, ShellValue value) {
        restore(name, Optional.of(value));
    }

    void restore(String name, Optional<ShellValue> value) {
        if (!journals.isEmpty()) {
            journals.get(journals.size() - 1).values().putIfAbsent(name, find(name));
        }
        put(name, value);
    }

    /** It changes in a way that cannot be followed, and may keep some of what it held. */
    void makeUnknown(String name, String whyUnknown, List<ShellValue> sources) {
        set(
                name,
                ShellValue.unknown(
                        whyUnknown,
                        Stream.concat(find(name).stream(), sources.stream()).toList()));
    }

    /** All the values, except those that an earlier call returned. */
    List<ShellValue> expose() {
        return drain(notYetExposed).stream()
                .flatMap(name -> find(name).stream())
                .toList();
    }

    /** Code that is not in this file may set any variable. Only those that name a table would mislead. */
    void forgetTableNames() {
        for (String name : drain(notYetForgotten)) {
            if (find(name)
                    .flatMap(ShellValue::sketch)
                    .filter(NAME.asMatchPredicate())
                    .isPresent()) {
                set(name, ShellValue.unknown("may be set by other code", List.of()));
            }
        }
    }

    /** How many calls of {@link #inIsolation} are under way. */
    int depth() {
        return journals.size();
    }

    /** The variables that have changed since the call of {@link #inIsolation} that was made at a depth. */
    State changedSince(int depth) {
        Map<String, Optional<ShellValue>> changed = new HashMap<>();
        for (State journal : journals.subList(depth, journals.size())) {
            journal.values().keySet().forEach(name -> changed.put(name, find(name)));
        }
        return new State(changed);
    }

    /** Does the work, undoes its assignments, and returns them. */
    State inIsolation(Runnable work) {
        int depth = depth();
        journals.add(new State(new HashMap<>()));
        work.run();
        State after = changedSince(depth);
        journals.remove(depth).values().forEach(this::put);
        return after;
    }

    /** Goes on from any one of the changes. A variable that only some of them set is empty in the others. */
    void merge(List<State> outcomes) {
        Map<String, List<Optional<ShellValue>>> candidates = new HashMap<>();
        for (State outcome : outcomes) {
            outcome.values()
                    .forEach((name, value) -> candidates
                            .computeIfAbsent(name, first -> new ArrayList<>())
                            .add(value));
        }
        candidates.forEach((name, held) -> {
            if (held.size() < outcomes.size()) {
                held.add(find(name));
            }
            if (held.stream().anyMatch(Optional::isPresent)) {
                set(
                        name,
                        ShellValue.either(held.stream()
                                .map(value -> value.orElse(ShellValue.EMPTY))
                                .toList()));
            }
        });
    }

    /** Does a round of a loop. What it changes depends on how many rounds there are. */
    void repeatedly(Runnable round) {
        inIsolation(round).values().forEach((name, after) -> {
            if (!after.equals(find(name))) {
                makeUnknown(name, "is built up in a loop", after.stream().toList());
            }
        });
    }

    private void put(String name, Optional<ShellValue> value) {
        value.ifPresentOrElse(held -> values.put(name, held), () -> values.remove(name));
        notYetExposed.add(name);
        notYetForgotten.add(name);
    }

    private static List<String> drain(Set<String> names) {
        List<String> drained = new ArrayList<>();
        for (Iterator<String> next = names.iterator(); next.hasNext(); next.remove()) {
            drained.add(next.next());
        }
        return drained;
    }
}
