package dev.hivetune.engine.local.query;

import dev.hivetune.hive.Term.Slot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The FROM and WHERE clauses of a SELECT that is still to be written, and the slots that they bring into view. */
record Rows(String from, Optional<String> where, List<Slot> slots) {
    static Rows of(String query, List<Slot> slots) {
        return new Rows("(\n" + query + ")", Optional.empty(), slots);
    }

    /** Each slot is a column with a name of its own, so nothing needs a qualifier. */
    static String name(Slot slot) {
        return (slot.name().matches("[a-z_]\\w*") ? slot.name() : "column") + "_" + Integer.toUnsignedString(slot.id());
    }

    static String definition(String name, String query) {
        return name + " AS MATERIALIZED (\n" + query + ")";
    }

    /** The same rows, behind a wall that DuckDB's optimizer and scheduler do not look through. */
    static String computedApart(String query) {
        return "WITH " + definition("apart", query) + " SELECT * FROM apart";
    }

    /** A SELECT needs a column even where only the number of rows matters. */
    String select(List<String> items) {
        return "SELECT " + (items.isEmpty() ? "1" : String.join(", ", items)) + "\nFROM " + from
                + where.map(condition -> "\nWHERE " + condition).orElse("");
    }

    /** Of the slots that are there already, only the wanted ones go on: all would pile up from level to level. */
    Rows adding(Map<Slot, String> computed, Predicate<Slot> wanted) {
        if (computed.isEmpty()) {
            return this;
        }
        List<Slot> kept = slots.stream().filter(wanted).toList();
        return of(
                select(Stream.concat(kept.stream().map(Rows::name), items(computed).stream())
                        .toList()),
                Stream.concat(kept.stream(), computed.keySet().stream()).toList());
    }

    Rows filtered(String condition) {
        return new Rows(where.isEmpty() ? from : asOperand(), Optional.of(condition), slots);
    }

    String asOperand() {
        return where.isEmpty() && from.startsWith("(") ? from : "(\n" + select(List.of("*")) + ")";
    }

    static List<String> items(Map<Slot, String> computed) {
        return computed.entrySet().stream()
                .map(item -> item.getValue() + " AS " + name(item.getKey()))
                .toList();
    }
}
