package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Queries that each read a part of the same partitions. */
record Scans(ScriptDraft draft) {
    List<String> queries() {
        Choices choices = draft.choices;
        Optional<String> shared = choices.oneIn(4, "own partitions")
                ? Optional.empty()
                : Optional.of(choices.pick("partitions", Filters.ON_PARTITIONS));
        List<String> queries = List.of(query("first", shared, 0), query("second", shared, 1));
        return choices.oneIn(4, "one statement")
                ? List.of("select count(*) from (" + queries.get(0) + ") one\nunion all\nselect count(*) from ("
                        + queries.get(1) + ") two")
                : queries;
    }

    private String query(String name, Optional<String> shared, int plainestFilter) {
        Choices choices = draft.choices;
        List<String> onRows = Filters.ON_ROWS.subList(plainestFilter, Filters.ON_ROWS.size());
        List<String> conditions = new ArrayList<>();
        shared.or(() -> choices.oneIn(2, name + " partitions", Filters.ON_PARTITIONS))
                .ifPresent(conditions::add);
        conditions.add(choices.pick(name + " rows", onRows));
        choices.oneIn(8, name + " subquery", Filters.SUBQUERIES).ifPresent(conditions::add);
        String where = " where " + String.join(" and ", conditions);
        List<String> columns = Tables.names(Tables.ALL, "day", "hr", "info.team", "f.k", "hr + 1", "length(day)");
        String column = choices.pick(name + " column", columns);
        String query = choices.pick(
                name + " form",
                "select id, " + column + " from facts f" + where,
                "select id, " + column + " from facts f" + where,
                "select " + column + ", count(*) from facts f" + where + " group by " + column,
                "select count(" + column + "), count(distinct k), count(distinct n) from facts f" + where,
                "select f.id, " + column + ", c.d_id from facts f join codes c on f.n = c.d_n" + where,
                "select count(*) from facts f" + where,
                choices.oneIn(4, name + " star")
                        ? "select * from facts f" + where
                        : "select f.* from (select id, k, code, price from facts f" + where + ") f");
        return choices.oneIn(3, name + " without alias") && !query.endsWith(") f")
                ? query.replace("facts f", "facts")
                        .replaceAll("\\bf\\.", choices.pick(name + " qualifier", "", "facts."))
                : query;
    }
}
