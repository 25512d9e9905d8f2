package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;

/** Queries that join {@code facts f} to {@code other}, under the alias {@code d}. */
record Joins(ScriptDraft draft, String other, String hint) {
    private static final List<String> MIXED_KEYS = List.of(
            "f.n = d.d_start",
            "f.k = d.d_label",
            "f.label = d.d_k",
            "f.code = d.d_k",
            "f.k = d.d_n",
            "f.n = d.d_k",
            "f.n = d.d_price",
            "f.`start` = d.d_amount",
            "f.price = d.d_wide",
            "f.`date` = d.d_seen",
            "f.hr = d.d_n",
            "f.k <=> d.d_k",
            "f.k = d.d_k and f.n = d.d_n",
            "f.n / -5 = d.d_n / 5",
            "upper(f.k) = d.d_k");

    private static final List<String> EXTRA_CONDITIONS =
            List.of("d.d_ok", "f.n > 0", "d.d_n = 1", "f.day = '20260101'", "f.id < d.d_id");

    private static final List<String> FILTERS_ON_OTHER = List.of(
            "d.d_id is null",
            "d.d_k is null",
            "isnull(d.d_id)",
            "d.d_n > 0",
            "d.d_id is not null",
            "(d.d_id is null or f.n > 0)",
            "nvl(d.d_n, 0) = 0");

    String query() {
        Choices choices = draft.choices;
        String kind =
                choices.pick("join", "left join", "left join", "join", "join", "right", "full join", "left semi join");
        boolean seesOther = !kind.contains("semi");
        String table = choices.oneIn(
                        5,
                        "other side",
                        List.of(
                                "(select * from " + other + " where d_id > 1)",
                                "(select * from " + other + " where d_id > 99)",
                                "(select * from " + other + " union all select * from " + other + ")"))
                .orElse(other);
        String facts = choices.oneIn(6, "main side", List.of("known", "(select * from facts where id > 2)"))
                .orElse("facts");
        String from = kind.equals("right")
                ? table + " d right join " + facts + " f"
                : facts + " f " + kind + " " + table + " d";
        String[] onOther = choices.oneIn(5, "filter on other", FILTERS_ON_OTHER).filter(any -> seesOther).stream()
                .toArray(String[]::new);
        String clauses = "\nfrom " + from + " on " + condition()
                + choices.oneIn(
                                8,
                                "third table",
                                List.of(" left join codes c on f.n = c.d_n", " join codes c on f.k = c.d_k"))
                        .orElse("")
                + Filters.where(choices, "filter", onOther);
        String select = "select " + hint;
        if (choices.oneIn(10, "only counted")) {
            return select + "count(*)" + clauses;
        }
        if (choices.oneIn(4, "grouped")) {
            String counted = seesOther ? "d.d_user" : "f.k";
            return select + "f.`order`, count(*) as c1, count(" + choices.pick("counted", "", "distinct ") + counted
                    + ")" + clauses + "\ngroup by f.`order`";
        }
        return select
                + items(seesOther)
                + clauses
                + choices.oneIn(8, "order", List.of("f.id", "f.`order`, f.id", "1"))
                        .map(keys -> "\norder by " + keys)
                        .orElse("");
    }

    private String condition() {
        Choices choices = draft.choices;
        // The remedies for skew are mostly for strings and integers.
        List<Tables.Column> columns = new ArrayList<>(draft.simpleColumns());
        for (int i = 0; i < 4; i++) {
            columns.addAll(Tables.SIMPLE.subList(0, 5));
        }
        Tables.Column key = choices.pick("join key", columns);
        return choices.oneIn(7, "mixed keys", MIXED_KEYS).orElse("f." + key.written() + " = d.d_" + key.name())
                + choices.oneIn(5, "more in on", EXTRA_CONDITIONS)
                        .map(condition -> " and " + condition)
                        .orElse("");
    }

    /** Only DDL can show hivetune that a join passes a struct on, which Hive 3 may fail to do. */
    private String items(boolean seesOther) {
        Choices choices = draft.choices;
        List<String> items = new ArrayList<>(List.of("f.id"));
        List<Tables.Column> columns = draft.knowsTypes() ? Tables.ALL : Tables.SIMPLE;
        List<String> own = Tables.names(columns, "day", "hr", "list[0]", "info.team");
        List<String> others = new ArrayList<>(
                columns.stream().map(column -> "d_" + column.name()).toList());
        others.add("d_info.team");
        for (int i = 0; i < 2; i++) {
            item("own" + i, "f.", own, items);
            if (seesOther) {
                item("other" + i, "d.", others, items);
            }
        }
        return choices.oneIn(12, "star", List.of("*", "f.*", "1"))
                .filter(star -> draft.knowsTypes())
                .orElse(String.join(", ", items));
    }

    private void item(String name, String table, List<String> columns, List<String> items) {
        Choices choices = draft.choices;
        choices.oneIn(2, name, columns)
                .map(column -> (choices.oneIn(3, name + " bare") ? "" : table) + column)
                .filter(item -> !items.contains(item))
                .ifPresent(item -> items.add(item + (choices.oneIn(2, name + " alias") ? " as " + name : "")));
    }
}
