package dev.hivetune.hivetests.rewrites.generated;

import java.util.List;

/** Draws a statement that reads a CTE twice, in ways that no fusion serves. The CTE has the columns k, v and n. */
record SharedCtes(ScriptDraft draft) {
    private static final List<String> READERS = List.of(
            "select k as c0, v, n as c1 from s where n > 1\nunion all\nselect x.k, x.v, o.d_id from s x join codes o on x.n = o.d_n",
            "select a.k as c0, b.v, a.n as c1 from s a join s b on a.k = b.k",
            "select a.*, b.v as other from s a left join s b on a.n = b.n + 1",
            "select * from s full join (select n as m, count(*) as c1 from s group by n) t on s.n = t.m",
            "select d.d_id, s.v from dims d join s on d.d_n = s.n where d.d_order in (select n from s)",
            "select s.k, s.v from s where s.n > (select min(n) from s)",
            "select * from (select k, v from s union select k, v from s where n = 1) u where v is not null",
            "select count(*) as c1, count(distinct a.v) as c0 from s a join s b on a.n = b.n join facts f on f.id = b.n",
            "insert overwrite table by_day partition (day = 'x')\nselect a.n, b.k from s a join s b on a.n = b.n");

    private static final List<String> QUERIES = List.of(
            "select KEY as k, max(VALUE) as v, count(*) as n from INPUT group by KEY",
            "select KEY as k, VALUE as v, row_number() over (partition by KEY order by f.id) as n from INPUT",
            "select KEY as k, VALUE as v, c.d_id as n from codes c join INPUT",
            "select distinct KEY as k, VALUE as v, f.`order` as n from INPUT");

    String statement() {
        Choices choices = draft.choices;
        draft.hasSchema = true;
        draft.strategies.put("recomputed-cte", "temporary-table");
        if (choices.oneIn(3, "shuffled joins")) {
            draft.session.put("hive.auto.convert.join", "false");
        }
        String template = choices.pick("query", QUERIES);
        String table = choices.pick("input", "facts", "facts", "known", "nothing", "base");
        String query = template.replace("KEY", new Siblings(draft).keys("key").get(0))
                .replace(
                        "VALUE",
                        choices.oneIn(4, "computed value", List.of("'tag'", "f.price * 2", "f.n > 1", "f.day"))
                                .orElseGet(() -> choices.pick("value", new Siblings(draft).columns())))
                .replace(
                        "INPUT",
                        table + " f" + (template.contains("join") ? " on f.n = c.d_n" : "")
                                + Filters.where(choices, "filter") + "\n");
        return "with " + (table.equals("base") ? "base as (select * from facts where id <> 7),\n" : "") + "s as ("
                + query + ")\n" + choices.pick("readers", READERS);
    }
}
