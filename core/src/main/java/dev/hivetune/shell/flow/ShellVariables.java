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
    record State(Map<String, Optional<Value>> values) {}

    private final Map<String, Value> fromOutside = new HashMap<>();
    private final Map<String, Value> values = new HashMap<>();

    /** For each piece of work under way, from the outermost: what the variables that it has changed held before. */
    private final List<State> journals = new ArrayList<>();

    private final Set<String> notYetExposed = new LinkedHashSet<>();
    private final Set<String> notYetObscured = new LinkedHashSet<>();

    Value get(String name) {
        return find(name)
                .orElseGet(() ->
                        fromOutside.computeIfAbsent(name, key -> Value.unknown("is not set in this file", List.of())));
    }

    Optional<Value> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    void set(String name, Value value) {
        restore(name, Optional.of(value));
    }

    void restore(String name, Optional<Value> value) {
        if (!journals.isEmpty()) {
            journals.get(journals.size() - 1).values().putIfAbsent(name, find(name));
        }
        put(name, value);
    }

    /** It changes in a way that cannot be followed, and may keep some of what it held. */
    void obscure(String name, String doubt, List<Value> sources) {
        set(
                name,
                Value.unknown(
                        doubt,
                        Stream.concat(find(name).stream(), sources.stream()).toList()));
    }

    /** All the values, but for those that an earlier call gave. */
    List<Value> expose() {
        return drain(notYetExposed).stream()
                .flatMap(name -> find(name).stream())
                .toList();
    }

    /** Code that is not in this file may set any variable. Only those that name a table would mislead. */
    void obscureNames() {
        for (String name : drain(notYetObscured)) {
            if (find(name)
                    .flatMap(Value::sketch)
                    .filter(NAME.asMatchPredicate())
                    .isPresent()) {
                set(name, Value.unknown("may be set by other code", List.of()));
            }
        }
    }

    /** How many calls of {@link #aside} are under way. */
    int depth() {
        return journals.size();
    }

    /** The variables that have changed since the call of {@link #aside} that was made at a depth. */
    State changedSince(int depth) {
        Map<String, Optional<Value>> changed = new HashMap<>();
        for (State journal : journals.subList(depth, journals.size())) {
            journal.values().keySet().forEach(name -> changed.put(name, find(name)));
        }
        return new State(changed);
    }

    /** Does the work, undoes its assignments, and returns them. */
    State aside(Runnable work) {
        int depth = depth();
        journals.add(new State(new HashMap<>()));
        work.run();
        State after = changedSince(depth);
        journals.remove(depth).values().forEach(this::put);
        return after;
    }

    /** Goes on from any one of the changes. A variable that only some of them set is empty in the others. */
    void merge(List<State> outcomes) {
        Map<String, List<Optional<Value>>> candidates = new HashMap<>();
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
                        Value.either(held.stream()
                                .map(value -> value.orElse(Value.EMPTY))
                                .toList()));
            }
        });
    }

    /** Does a round of a loop. What it changes depends on how many rounds there are. */
    void repeatedly(Runnable round) {
        aside(round).values().forEach((name, after) -> {
            if (!after.equals(find(name))) {
                obscure(name, "is built up in a loop", after.stream().toList());
            }
        });
    }

    private void put(String name, Optional<Value> value) {
        value.ifPresentOrElse(held -> values.put(name, held), () -> values.remove(name));
        notYetExposed.add(name);
        notYetObscured.add(name);
    }

    private static List<String> drain(Set<String> names) {
        List<String> drained = new ArrayList<>();
        for (Iterator<String> next = names.iterator(); next.hasNext(); next.remove()) {
            drained.add(next.next());
        }
        return drained;
    }
}
