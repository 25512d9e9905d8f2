package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.Term.Slot;
import dev.hivetune.plan.typed.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the keys of a GROUP BY, with their grouping sets and the id of those. */
record GroupWriter(Step.Aggregate aggregate) {
    /** Keeps apart the copies for a set that is listed twice. No slot has such a name. */
    private static final String SET_NUMBER = "set_number";

    /** What {@link #items} yields. */
    List<Slot> slots() {
        return Stream.concat(
                        aggregate.keys().stream(), aggregate.sets().stream().map(Step.GroupingSets::id))
                .toList();
    }

    /** DuckDB knows no key that is in none of the sets. */
    List<String> items(Function<Slot, String> use) {
        List<Slot> keys = aggregate.keys();
        if (aggregate.sets().isEmpty() || copiesRows()) {
            return slots().stream().map(use).toList();
        }
        Step.GroupingSets sets = aggregate.sets().get();
        List<String> items = new ArrayList<>();
        StringJoiner id = new StringJoiner(" | ", "CAST(", " AS BIGINT)").setEmptyValue("CAST(0 AS BIGINT)");
        for (Slot key : keys) {
            boolean occurs = sets.sets().stream().anyMatch(set -> set.contains(key));
            items.add(occurs ? use.apply(key) : Encoding.literal(key.type(), null) + " AS " + Rows.name(key));
            long bit = bitOf(key);
            id.add(occurs ? "(grouping(" + Rows.name(key) + ") * " + bit + ")" : "(" + bit + ")");
        }
        items.add(id + " AS " + Rows.name(sets.id()));
        return items;
    }

    /** What is grouped: the input, or a copy of each row for each set, with NULL for the keys that the set leaves out. */
    Rows input(Rows rows) {
        if (!copiesRows()) {
            return rows;
        }
        Step.GroupingSets sets = aggregate.sets().orElseThrow();
        String id = Rows.name(sets.id());
        String values = IntStream.range(0, sets.sets().size())
                .mapToObj(i -> "(" + i + ", CAST(" + idOf(sets.sets().get(i)) + " AS BIGINT))")
                .collect(joining(", "));
        StringJoiner blanked = new StringJoiner(", ", " REPLACE (", ")").setEmptyValue("");
        aggregate
                .keys()
                .forEach(key -> blanked.add("CASE WHEN (" + id + " & (" + bitOf(key) + ")) = 0 THEN " + Rows.name(key)
                        + " END AS " + Rows.name(key)));
        return Rows.of(
                "SELECT *" + blanked + "\nFROM " + rows.asOperand() + "\nCROSS JOIN (VALUES " + values + ") sets ("
                        + SET_NUMBER + ", " + id + ")",
                rows.slots());
    }

    /** DuckDB's own grouping sets always total no rows. They also make a hash table for each set and distinct aggregate, which is slow. */
    private boolean copiesRows() {
        return aggregate.sets().filter(sets -> !sets.totalsNoRows()).isPresent();
    }

    private long idOf(Set<Slot> set) {
        return aggregate.keys().stream()
                .filter(key -> !set.contains(key))
                .mapToLong(this::bitOf)
                .sum();
    }

    private long bitOf(Slot key) {
        return 1L << (aggregate.keys().size() - 1 - aggregate.keys().indexOf(key));
    }

    String clause() {
        if (copiesRows()) {
            return slots().stream().map(Rows::name).collect(joining(", ", SET_NUMBER + ", ", ""));
        }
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
