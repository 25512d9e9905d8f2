package dev.hivetune.catalog.stored;

import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Constraint;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The constraints that a write must respect. Defaults, by column, and checks are HiveQL expressions. */
public record WriteConstraints(List<String> notNull, Map<String, String> defaults, List<String> checks) {
    public static final WriteConstraints NONE = new WriteConstraints(List.of(), Map.of(), List.of());

    public WriteConstraints {
        notNull = List.copyOf(notNull);
        defaults = Collections.unmodifiableMap(new TreeMap<>(defaults));
        checks = List.copyOf(checks);
    }

    public WriteConstraints plus(Constraint constraint, Source source) {
        if (constraint instanceof Constraint.NotNull rule && rule.enforced()) {
            return new WriteConstraints(append(notNull, rule.column().key()), defaults, checks);
        }
        if (constraint instanceof Constraint.Check rule && rule.enforced()) {
            return new WriteConstraints(
                    notNull,
                    defaults,
                    append(checks, source.text(rule.condition().span())));
        }
        if (constraint instanceof Constraint.Default rule) {
            Map<String, String> more = new TreeMap<>(defaults);
            more.put(rule.column().key(), source.text(rule.value().span()));
            return new WriteConstraints(notNull, more, checks);
        }
        return this;
    }

    /** Without the constraints on some columns. {@code columnsIn} gives the names in a check. */
    public WriteConstraints without(Set<String> columns, Function<String, Stream<String>> columnsIn) {
        Map<String, String> kept = new TreeMap<>(defaults);
        kept.keySet().removeAll(columns);
        return new WriteConstraints(
                notNull.stream().filter(column -> !columns.contains(column)).toList(),
                kept,
                checks.stream()
                        .filter(check -> columnsIn.apply(check).noneMatch(columns::contains))
                        .toList());
    }

    private static List<String> append(List<String> list, String last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
}
