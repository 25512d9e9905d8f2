package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Aggregates over {@code facts a} joined to {@code facts b}, whose keys repeat on both sides. */
record SelfJoins(ScriptDraft draft) {
    private static final List<String> SIDES = List.of(
            "known",
            "nothing",
            "(select * from facts where id > 2)",
            "(select * from facts union all select * from facts where id < 9)");
    private static final List<String> CONDITIONS = List.of(
            "a.n > 0",
            "b.n > 0",
            "b.day > '20260101'",
            "a.day = '20260101'",
            "a.day = b.day",
            "a.hr is null",
            "b.day is not null",
            "b.k is null",
            "a.`order` < b.`order`",
            "(b.ok or b.n = 1)",
            "nvl(b.`user`, 'ann') = 'ann'",
            "a.id > 99",
            "a.`order` = 2",
            "b.price = 1.25",
            "a.k = '1' and cast(a.k as int) = 1",
            "a.n in (select d_n from codes)");
    private static final List<String> IGNORING = List.of(
            "count(distinct b.COLUMN)",
            "count(distinct if(b.hr > a.hr, b.COLUMN, null))",
            "count(distinct if(b.k is null, a.COLUMN, null))",
            "max(b.COLUMN)",
            "min(a.COLUMN)",
            "sum(distinct b.n)",
            "count(distinct a.COLUMN, b.`order`)");
    private static final List<String> COUNTING = List.of(
            "count(*)",
            "count(1)",
            "count(b.COLUMN)",
            "sum(b.n)",
            "sum(a.tiny)",
            "sum(a.`start`)",
            "sum(b.price)",
            "sum(b.amount)",
            "sum(a.n - b.`order`)",
            "sum(if(b.k is null, 1, 0))",
            "sum(if(a.ok, a.price, b.price))");

    String query() {
        Choices choices = draft.choices;
        draft.hasStatistics = choices.oneIn(6, "statistics");
        boolean counts = choices.oneIn(3, "counts");
        if (!choices.oneIn(5, "no strategy")) {
            draft.strategies.put("many-to-many-join", counts ? "aggregate-sides" : "dedup-sides");
        }
        String group = choices.pick("grouped side", "a.", "b.") + JoinScripts.column(draft, "group");
        if (!counts && choices.oneIn(5, "select distinct")) {
            return "select distinct " + group + " as c0, b.`order` as c1" + clauses();
        } else if (!counts && choices.oneIn(5, "counted later")) {
            return "select c0, count(distinct v) as c1 from (select " + group + " as c0, b."
                    + JoinScripts.column(draft, "value") + " as v" + clauses() + ") pairs group by c0";
        }
        String measures = "count(distinct a.`user`) as c1, " + measure("first", counts ? COUNTING : IGNORING)
                + choices.pick("alias", " as c2", "")
                + (choices.oneIn(2, "more")
                        ? ", " + measure("second", counts && choices.oneIn(2, "both count") ? COUNTING : IGNORING)
                                + " as c3"
                        : "");
        String grouping = choices.pick(
                "grouping",
                "group by KEY",
                "",
                "group by KEY",
                "group by KEY, a.small with cube",
                "group by KEY, a.`order` grouping sets ((KEY), (a.`order`))");
        draft.hasDistinctUnderSets = grouping.contains(",");
        return grouping.isEmpty()
                ? "select " + measures + clauses()
                : "select " + group + choices.pick("key alias", " as c0, ", ", ") + measures + clauses() + "\n"
                        + grouping.replace("KEY", group);
    }

    private String measure(String name, List<String> options) {
        return draft.choices
                .pick(name + " measure", options)
                .replace("COLUMN", JoinScripts.column(draft, name + " column"));
    }

    private String clauses() {
        Choices choices = draft.choices;
        String key = JoinScripts.column(draft, "key");
        String tie =
                "a." + key + choices.oneIn(10, "null-safe", List.of(" <=> ")).orElse(" = ") + "b." + key;
        String kind = choices.pick("join", "left join", "join", "left join", "join", "right join", "full join", ",");
        List<String> filters = new ArrayList<>(kind.equals(",") ? List.of(tie) : List.of());
        choices.oneIn(2, "filter", CONDITIONS).ifPresent(filters::add);
        choices.oneIn(4, "second filter", CONDITIONS).ifPresent(filters::add);
        String on = " on " + tie
                + choices.oneIn(2, "more in on", CONDITIONS.subList(0, CONDITIONS.size() - 1))
                        .map(condition -> " and " + condition)
                        .orElse("")
                + choices.oneIn(
                                6,
                                "third table",
                                List.of(
                                        " left join codes c on a.n = c.d_n and c.d_ok",
                                        " right join codes c on b.k = c.d_k and a.n > 0",
                                        " left semi join codes c on a.k = c.d_k",
                                        " join facts c on c." + key + " = a." + key))
                        .orElse("");
        return "\nfrom " + side("a") + " " + kind + " " + side("b") + (kind.equals(",") ? "" : on)
                + (filters.isEmpty() ? "" : "\nwhere " + String.join(" and ", filters));
    }

    private String side(String alias) {
        Optional<String> other = draft.choices.oneIn(5, "side " + alias, SIDES);
        // Statistics hold the types of tables, but only DDL has those of a view.
        draft.hasSchema |= draft.hasStatistics && other.isPresent();
        return other.orElse("facts") + " " + alias;
    }
}
