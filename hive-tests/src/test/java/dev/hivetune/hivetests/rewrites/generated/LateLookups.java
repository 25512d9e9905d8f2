package dev.hivetune.hivetests.rewrites.generated;

/** Draws joins in which a filtered lookup comes after a big join. {@code facts} is a lookup by its id, and big otherwise. */
record LateLookups(ScriptDraft draft) {
    String query() {
        Choices choices = draft.choices;
        draft.hasSchema = true;
        String clauses = choices.pick(
                "joins",
                "from dims d\nJOIN facts f on BIG\njoin LOOKUP l on KEY\nwhere FILTER",
                "from dims d JOIN facts f on BIG join LOOKUP l on KEY and FILTER",
                "from dims d, facts f, LOOKUP l\nwhere BIG and KEY and FILTER",
                "from dims d\nJOIN facts f on BIG,\nLOOKUP l\nwhere KEY and FILTER and (f.id > 2 or d.d_id < l.n)",
                "from dims d -- first\nJOIN facts f on BIG -- second\nleft join codes c on c.d_id = f.n\njoin LOOKUP l on KEY\nwhere FILTER",
                "from codes c\nJOIN dims d on c.d_k = d.d_k\njoin facts f on BIG\njoin LOOKUP l on KEY and l.n <= d.d_id and FILTER"
                        + "\njoin facts m on m.id = c.d_id and m.ok = true");
        return choices.pick(
                        "select",
                        "select d.d_id, f.id as c0, l.k\nCLAUSES",
                        "select l.k as c0, count(*) as c1, sum(f.price) as c2\nCLAUSES\ngroup by l.k",
                        "select f.`user`, count(distinct l.n) as c1\nCLAUSES\ngroup by f.`user`")
                .replace("CLAUSES", clauses)
                .replace("JOIN", choices.pick("join", "join", "left join", "join", "left outer join", "full join"))
                .replace(
                        "BIG",
                        choices.pick(
                                "big join",
                                "f.k = d.d_k",
                                "f.n = d.d_n and f.`user` = d.d_user",
                                "f.`order` = d.d_order and f.id > d.d_id"))
                .replace(
                        "LOOKUP",
                        choices.pick("lookup", "facts", "facts", "(select id, k, n, `order` from facts where id > 1)"))
                .replace("KEY", choices.pick("key", "l.id = d.d_id", "d.d_order = l.id", "l.id <=> d.d_n"))
                .replace(
                        "FILTER",
                        choices.pick(
                                "filter",
                                "l.`order` < 3",
                                "l.k in ('a', 'b', '')",
                                "l.n between 0 and 2",
                                "l.n + 1 > 1"));
    }
}
