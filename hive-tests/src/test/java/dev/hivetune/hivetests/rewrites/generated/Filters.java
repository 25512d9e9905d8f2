package dev.hivetune.hivetests.rewrites.generated;

import java.util.ArrayList;
import java.util.List;

/** Conditions on the table {@code f}, which has the columns of {@code facts}. */
final class Filters {
    static final List<String> ON_PARTITIONS = List.of(
            "f.day = '20260101'",
            "f.day > '20260101'",
            "f.day <= '20260102'",
            "f.day between '20260101' and '20260102'",
            "f.day in ('20260101', '20260102')",
            "f.day <> '20260101'",
            "f.day is null",
            "f.day is not null",
            "f.day like '2026%'",
            "substr(f.day, 1, 4) = '2026'",
            "f.day = 'none'",
            "f.hr > 0",
            "f.hr = 1");

    static final List<String> ON_ROWS = List.of(
            "f.k = 'a'",
            "f.n > 0",
            "f.n = 1",
            "f.n = 99",
            "f.`user` = 'ann'",
            "f.`order` in (1, 3)",
            "f.code = 'a'",
            "f.price = 1",
            "f.`date` < '2026-01-02'",
            "f.seen > '1970-01-01 00:00:00'",
            "f.info.size = 1",
            "f.k is null",
            "(f.k is null or f.ok)",
            "f.amount > 0",
            "not f.ok");

    static final List<String> SUBQUERIES = List.of(
            "f.k in (select d_k from codes)",
            "f.n not in (select d_n from codes where d_n > 1)",
            "exists (select 1 from codes s where s.d_n = f.n)",
            "not exists (select 1 from codes s where s.d_k = f.k)",
            "f.n > (select min(d_n) from codes)",
            "f.id > (select min(s.d_id) from codes s where s.d_k = f.k)");

    private Filters() {}

    /** A WHERE clause on a line of its own, or nothing. */
    static String where(Choices choices, String name, String... others) {
        List<String> conditions = new ArrayList<>(List.of(others));
        choices.oneIn(4, name + " on partitions", ON_PARTITIONS).ifPresent(conditions::add);
        choices.oneIn(4, name + " on rows", ON_ROWS).ifPresent(conditions::add);
        choices.oneIn(7, name + " subquery", SUBQUERIES).ifPresent(conditions::add);
        return conditions.isEmpty() ? "" : "\nwhere " + String.join(" and ", conditions);
    }
}
