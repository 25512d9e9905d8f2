package dev.hivetune.hivetests.rewrites.generated;

import java.util.List;

/** INSERTs that take their partitions from the rows. */
record Inserts(ScriptDraft draft) {
    private static final List<String> DAYS = List.of(
            "day",
            "f.day",
            "`user`",
            "`user` as day",
            "`date` as day",
            "code as day",
            "ok as day",
            "price as day",
            "cast(seen as date) as day",
            "substr(day, 1, 6) as day",
            "info.team",
            "odd as day");

    String statement() {
        Choices choices = draft.choices;
        String day = choices.pick("partition", draft.knowsTypes() ? DAYS : DAYS.subList(0, DAYS.size() - 1));
        String hour = choices.pick("hour", "hr", "`order` as hr", "tiny");
        String verb = choices.pick("verb", "insert overwrite table ", "insert into ");
        String from = " from "
                + choices.oneIn(
                                3,
                                "input",
                                List.of(
                                        "known f",
                                        "nothing f",
                                        "facts f left join codes c on f.k = c.d_k",
                                        "facts f lateral view explode(list) e as item",
                                        "(select * from facts union all select * from facts) f",
                                        "(select a.* from facts a join (select id from facts except select d_id from codes) b on a.id = b.id) f"))
                        .orElse("facts f")
                + Filters.where(choices, "filter");
        String key = day.replace(" as day", "");
        return choices.pick(
                "insert",
                verb + "by_day partition (day)\nselect id, k, " + day + from,
                verb + "by_hour partition (day, hr)\nselect id, k, " + day + ", " + hour + from,
                verb + "by_hour partition (day = 'x', hr)\nselect id, k, " + hour + from,
                verb + "by_day partition (day)\nselect distinct n, k, " + day + from,
                verb + "by_day partition (day)\nselect count(distinct n), max(k), " + day + from + "\ngroup by " + key,
                verb + "by_day partition (day)\nselect row_number() over (order by id), k, " + day + from,
                "with days as (select id, k, " + day + from + ")\n" + verb
                        + "by_day partition (day)\nselect * from days");
    }
}
