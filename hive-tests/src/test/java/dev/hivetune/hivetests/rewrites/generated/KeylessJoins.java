package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Queries that join {@code facts f} to another table {@code d} by an OR or by a range. */
record KeylessJoins(ScriptDraft draft) {
    private static final List<String> ALTERNATIVES = List.of(
            "f.n = d.d_n",
            "f.`user` = d.d_user",
            "f.k <=> d.d_k",
            "f.n = d.d_start",
            "f.label = d.d_k",
            "f.code = d.d_k",
            "f.hr = d.d_n",
            "(f.`order` = d.d_order and f.ok)",
            "f.`order` = d.d_order and f.id < d.d_id",
            "upper(f.k) = d.d_k");
    private static final List<String> RANGES = List.of(
            "VALUE between d.low and d.high",
            "VALUE >= d.low and VALUE < d.high",
            "d.high > VALUE and f.id > 1 and d.low < VALUE",
            "VALUE between d.d_n - 1 and d.d_n + 1",
            "VALUE between d.d_start and d.d_start + 1",
            "VALUE between d.d_start and d.d_start",
            "f.`date` between date_sub(d.d_date, 1) and d.d_date");
    private static final List<String> ENDS = List.of(
            "d_id * 2 - 3 as low, d_id * 2 as high",
            "d_n as low, d_n + 2 as high",
            "d_start - 4 as low, d_start + 3 as high",
            "d_n * 1000 as low, (d_n + 1) * 1000 - 1 as high",
            "d_order - 5 as low, d_order + 2147483640 as high");

    String onEitherKey() {
        Choices choices = draft.choices;
        String key = choices.pick("key", draft.simpleColumns()).name();
        List<String> operands =
                new ArrayList<>(List.of("f.`" + key + "` = d.d_" + key, choices.pick("second key", ALTERNATIVES)));
        choices.oneIn(4, "third key", ALTERNATIVES).ifPresent(operands::add);
        if (choices.oneIn(2, "reversed")) {
            Collections.reverse(operands);
        }
        String other = choices.oneIn(
                        5,
                        "other side",
                        List.of(
                                "(select * from dims union all select * from dims)",
                                "(select * from dims where d_id > 99)"))
                .orElse("dims");
        return query(
                other,
                choices.pick("join", "join", "left join", ",", "left join"),
                "(" + String.join(" or ", operands) + ")"
                        + choices.oneIn(4, "more in on", List.of(" and d.d_ok", " and f.id < d.d_id"))
                                .orElse(""));
    }

    String onRange() {
        Choices choices = draft.choices;
        draft.hasSchema = true;
        String ranges = "(select d_id, d_k, d_n, d_start, d_user, d_date, " + choices.pick("ends", ENDS) + " from "
                + choices.pick("ranges", "dims", "dims", "(select * from dims union all select * from codes) u") + ")";
        return query(
                ranges,
                choices.pick("join", "join", "left join", ",", "full join"),
                choices.pick("range", RANGES)
                        .replace(
                                "VALUE",
                                choices.pick("value", "f.id", "f.n", "f.`start`", "f.tiny", "f.hr", "f.id - 9")));
    }

    private String query(String other, String kind, String condition) {
        Choices choices = draft.choices;
        String third = choices.oneIn(
                        6, "third table", List.of(" left join codes c on f.n = c.d_n", " join codes c on f.k = c.d_k"))
                .orElse("");
        String facts =
                choices.oneIn(6, "main side", List.of("known", "nothing")).orElse("facts");
        String clauses = kind.equals(",")
                ? "\nfrom " + facts + " f, " + other + " d" + Filters.where(choices, "filter", condition)
                : "\nfrom " + facts + " f " + kind + " " + other + " d on " + condition + third
                        + Filters.where(choices, "filter");
        String own = "f." + JoinScripts.column(draft, "own");
        return choices.pick(
                        "items",
                        "select OWN as c0, d.d_id as c1CLAUSES",
                        "select f.id, OWN, d.d_userCLAUSES\norder by f.id",
                        "select count(*)CLAUSES",
                        "select OWN, count(*) as c1, sum(d.d_n), count(distinct d.d_k)CLAUSES\ngroup by OWN",
                        "select f.*, d.d_k as c0CLAUSES",
                        "select distinct OWN as c0, d.d_n as idCLAUSES")
                .replace("OWN", own)
                .replace("CLAUSES", clauses);
    }
}
