package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the keys of a GROUP BY, with their grouping sets and the id of those. */
record GroupWriter(Step.Aggregate aggregate) {
    /** What {@link #items} yields. */
    List<Slot> slots() {
        return Stream.concat(
                        aggregate.keys().stream(), aggregate.sets().stream().map(Step.GroupingSets::id))
                .toList();
    }

    /** DuckDB knows no key that is in none of the sets. */
    List<String> items(Function<Slot, String> use) {
        List<Slot> keys = aggregate.keys();
        if (aggregate.sets().isEmpty()) {
            return keys.stream().map(use).toList();
        }
        Step.GroupingSets sets = aggregate.sets().get();
        List<String> items = new ArrayList<>();
        StringJoiner id = new StringJoiner(" | ", "CAST(", " AS BIGINT)").setEmptyValue("CAST(0 AS BIGINT)");
        for (Slot key : keys) {
            boolean occurs = sets.sets().stream().anyMatch(set -> set.contains(key));
            items.add(occurs ? use.apply(key) : Encoding.literal(key.type(), null) + " AS " + Rows.name(key));
            long bit = 1L << (keys.size() - 1 - keys.indexOf(key));
            id.add(occurs ? "(grouping(" + Rows.name(key) + ") * " + bit + ")" : "(" + bit + ")");
        }
        items.add(id + " AS " + Rows.name(sets.id()));
        return items;
    }

    String clause() {
        return aggregate
                .sets()
                .map(sets -> sets.sets().stream()
                        .map(set -> "(" + names(set::contains) + ")")
                        .collect(joining(", ", "GROUPING SETS (", ")")))
                .orElseGet(() -> aggregate.keys().isEmpty() ? "()" : names(key -> true));
    }

    private String names(Predicate<Slot> chosen) {
        return aggregate.keys().stream().filter(chosen).map(Rows::name).collect(joining(", "));
    }
}
