package dev.hivetune.hivetests.rewrites.generated;

import java.util.List;

/** Queries over subqueries that are unique in their column {@code u}, or that only seem to be. */
record UniqueRows(ScriptDraft draft) {
    private static final List<String> SUBQUERIES = List.of(
            "select KEY as u, count(*) as v from facts group by KEY",
            "select distinct KEY as u, 1 as v from facts where id > 2",
            "select u, v from (select KEY as u, id as v, row_number() over (partition by KEY order by id) as rn from facts) r where rn = 1",
            "select KEY as u, max(id) as v from facts group by KEY, `order`",
            "select KEY as u, count(*) as v from facts group by KEY with rollup",
            "select KEY as u, count(*) as v from nothing group by KEY",
            "select max(KEY) as u, count(*) as v from facts");

    String withUnusedJoin() {
        Choices choices = draft.choices;
        String key = JoinScripts.column(draft, "key");
        String own = choices.oneIn(5, "other key") ? JoinScripts.column(draft, "own key") : key;
        String unused = " left join (" + subquery("unused", key) + ") x on f." + own
                + choices.pick("sign", " = ", " = ", " <=> ") + "x.u"
                + choices.oneIn(4, "more in on", List.of(" and x.v > 1", " and f.n > 0"))
                        .orElse("");
        String other = choices.oneIn(
                        3,
                        "other join",
                        List.of(
                                " join codes c on f.n = c.d_n",
                                " left join codes c on f.k = c.d_k",
                                " full join codes c on f.id = c.d_id"))
                .orElse("");
        String clauses = "\nfrom facts f" + (choices.oneIn(2, "unused last") ? other + unused : unused + other)
                + Filters.where(choices, "filter");
        return choices.pick(
                        "items",
                        "select f.k as c0, f.id as c1CLAUSES",
                        "select f.id, f.day, f.n + 1CLAUSES",
                        "select count(*) as c1CLAUSES",
                        "select f.`order`, count(distinct f.k) as c1CLAUSES\ngroup by f.`order`",
                        "select f.`order`, f.ok, count(*) as c1CLAUSES\ngroup by f.`order`, f.ok with cube")
                .replace("CLAUSES", clauses);
    }

    String deduplicatedAgain() {
        Choices choices = draft.choices;
        String key = JoinScripts.column(draft, "key");
        String second = choices.oneIn(4, "other key") ? JoinScripts.column(draft, "second key") : key;
        return choices.pick(
                        "form",
                        "select distinct x.u as c0, x.v as c1 from (FIRST) x",
                        "select distinct * from (FIRST) x",
                        "select distinct x.u, v + 1 from (FIRST) x where v > 0",
                        "select distinct KEY, count(*) as c1 from facts group by KEY",
                        "select distinct x.u as c0, y.v as c1 from (FIRST) x JOIN (SECOND) y on x.u = y.u",
                        "select distinct x.u, y.u as c0 from (FIRST) x JOIN (SECOND) y on x.v = y.v",
                        "select 'a' as c0, x.u, x.v as c1 from (FIRST) x\nunion\nselect 'b', y.u, y.v from (SECOND) y",
                        "select 1 as c1, KEY, count(*) from facts group by KEY\nunion distinct\nselect 2, null, count(*) from facts"
                                + "\nunion all\nselect 3, KEY, max(n) from known group by KEY")
                .replace("FIRST", subquery("first", key))
                .replace("SECOND", subquery("second", second))
                .replace("JOIN", choices.pick("join", "join", "left join", "right join", "full join"))
                .replace("KEY", key);
    }

    private String subquery(String name, String key) {
        return draft.choices.pick(name + " subquery", SUBQUERIES).replace("KEY", key);
    }
}
