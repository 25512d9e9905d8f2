package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The parts of several queries over one input, each with a filter of its own. */
record Siblings(ScriptDraft draft) {
    private static final List<String> INPUTS = List.of(
            "facts f join codes c on f.n = c.d_n",
            "facts f left join codes c on f.k = c.d_k",
            "known f",
            "nothing f",
            "(select * from facts where id > 2) f",
            "facts f lateral view explode(array(1, 2)) e as item");

    /** No row passes two of them. */
    private static final List<String> EXCLUSIVE =
            List.of("f.`user` = 'ann'", "f.`user` = 'bob'", "f.`user` = 'cat'", "f.`user` = 'dan'");

    private static final List<String> BOUNDS =
            List.of("f.day >= '20260102'", "f.day >= '20260101'", "f.day >= '20260103'", "f.day >= '2026'");

    /** All are BIGINT, so any two can meet in a union. */
    static final List<String> COUNTS = List.of(
            "count(*)",
            "count(1)",
            "sum(f.n)",
            "count(f.k)",
            "count(distinct f.k)",
            "max(f.`start`)",
            "sum(if(f.ok, 1, 0))",
            "count(*) + 1",
            "nvl(sum(f.small), 0)",
            "count(distinct f.k, f.n)",
            "sum(distinct f.`order`)");

    int count() {
        return draft.choices.pick("siblings", List.of(2, 2, 3, 4));
    }

    List<String> columns() {
        return Tables.names(draft.simpleColumns()).stream()
                .map(name -> "f." + name)
                .toList();
    }

    /** Only DDL shows a partition key, whose default partition Hive joins in a way of its own. */
    List<String> keys(String name) {
        List<String> keys = new ArrayList<>(List.of("f.k", "f.n", "f.`order`", "f.k", "upper(f.k)", "nvl(f.n, 0)"));
        if (draft.knowsTypes()) {
            keys.addAll(List.of("f.day", "f.hr"));
        }
        String first = draft.choices
                .oneIn(4, name + " of any type", columns())
                .orElseGet(() -> draft.choices.pick(name, keys));
        return Stream.concat(
                        Stream.of(first),
                        draft.choices.oneIn(3, "second " + name, List.of("f.ok", "f.tiny", "f.`user`")).stream())
                .distinct()
                .toList();
    }

    String measure(String name) {
        Choices choices = draft.choices;
        return choices.oneIn(2, name + " of any type", List.of("min(#)", "max(#)", "count(#)", "count(distinct #)"))
                .map(template -> template.replace("#", choices.pick(name + " argument", columns())))
                .or(() -> choices.oneIn(
                        2,
                        name + " of numbers",
                        List.of(
                                "sum(f.price)",
                                "avg(f.n)",
                                "sum(f.wide)",
                                "avg(f.price)",
                                "sum(f.amount)",
                                "sum(f.n) / count(*)",
                                "'tag'")))
                .orElseGet(() -> choices.pick(name, COUNTS));
    }

    /** FROM and WHERE. */
    String input(int sibling) {
        Choices choices = draft.choices;
        List<String> conditions = new ArrayList<>();
        choices.oneIn(3, "shared partitions", Filters.ON_PARTITIONS).ifPresent(conditions::add);
        choices.oneIn(12, "shared subquery", Filters.SUBQUERIES).ifPresent(conditions::add);
        if (choices.oneIn(4, "bounds")) {
            conditions.add(BOUNDS.get(sibling));
        }
        if (choices.oneIn(3, "exclusive")) {
            conditions.add(EXCLUSIVE.get(sibling));
        } else if (!choices.oneIn(4, "no filter " + sibling)) {
            conditions.add(choices.pick("rows " + sibling, Filters.ON_ROWS.subList(sibling, Filters.ON_ROWS.size())));
        }
        if (choices.oneIn(8, "long filter " + sibling)) {
            conditions.add(
                    "(f.`user` in ('ann', 'bob') and f.`order` < 3 or f.`user` = 'cat' and f.`order` > 1 or f.id < 6)");
        }
        // Without DDL, only a date shows that a column is a partition key.
        choices.oneIn(5, "partitions " + sibling, Filters.ON_PARTITIONS)
                .filter(test -> draft.knowsTypes() || !test.contains("f.hr"))
                .ifPresent(conditions::add);
        return " from " + choices.oneIn(3, "input", INPUTS).orElse("facts f")
                + (conditions.isEmpty() ? "" : " where " + String.join(" and ", conditions));
    }

    String grouping(int sibling, List<String> keys) {
        return keys.isEmpty()
                ? ""
                : " group by " + String.join(", ", keys)
                        + draft.choices
                                .oneIn(6, "having " + sibling, List.of(" having count(*) > 1", " having max(f.n) > 0"))
                                .orElse("");
    }

    /** A sibling may call its table by another name. */
    String renamed(int sibling, String query) {
        return draft.choices.oneIn(5, "other alias " + sibling) ? query.replaceAll("\\bf\\b", "g") : query;
    }
}
