package dev.hivetune.shell.flow;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The shell's variables, and the files that the script has written, at one point of it. */
final class Variables {
    private static final Pattern NAME = Pattern.compile("[\\w.]++");

    private final Map<String, Value> fromOutside = new HashMap<>();
    private Map<String, Value> values = new HashMap<>();

    Value get(String name) {
        return find(name)
                .orElseGet(() ->
                        fromOutside.computeIfAbsent(name, key -> Value.unknown("is not set in this file", List.of())));
    }

    Optional<Value> find(String name) {
        return Optional.ofNullable(values.get(name));
    }

    Collection<Value> all() {
        return values.values();
    }

    void set(String name, Value value) {
        values.put(name, value);
    }

    void restore(String name, Optional<Value> value) {
        value.ifPresentOrElse(old -> values.put(name, old), () -> values.remove(name));
    }

    /** It changes in a way that cannot be followed, and may keep some of what it held. */
    void obscure(String name, String doubt, List<Value> sources) {
        set(
                name,
                Value.unknown(
                        doubt,
                        Stream.concat(find(name).stream(), sources.stream()).toList()));
    }

    /** Code that is not in this file may set any variable. Only those that name a table would mislead. */
    void obscureNames() {
        values.replaceAll(
                (name, value) -> value.sketch().filter(NAME.asMatchPredicate()).isPresent()
                        ? Value.unknown("may be set by other code", List.of())
                        : value);
    }

    Map<String, Value> snapshot() {
        return new HashMap<>(values);
    }

    /** Does the work, undoes its assignments, and returns the variables as it left them. */
    Map<String, Value> aside(Runnable work) {
        Map<String, Value> before = snapshot();
        work.run();
        Map<String, Value> after = values;
        values = before;
        return after;
    }

    /** Goes on from any one of the states. A variable that only some of them set is empty in the others. */
    void merge(List<Map<String, Value>> states) {
        Map<String, Value> merged = new HashMap<>();
        states.forEach(merged::putAll);
        merged.replaceAll((name, last) -> states.stream().allMatch(state -> last.equals(state.get(name)))
                ? last
                : Value.either(states.stream()
                        .map(state -> state.getOrDefault(name, Value.EMPTY))
                        .toList()));
        values = merged;
    }

    /** After a round of a loop: what differs from {@code before} depends on how many rounds there are. */
    void obscureChangesSince(Map<String, Value> before) {
        values.replaceAll((name, value) -> value.equals(before.get(name))
                ? value
                : Value.unknown("is built up in a loop", List.of(before.getOrDefault(name, Value.EMPTY), value)));
    }
}
