package dev.hivetune.hivetests.rewrites.generated;

import java.util.List;

/** What stands around a query: subqueries, set operations, views and tables. */
final class Surroundings {
    private static final List<String> TEMPLATES = List.of(
            "select * from (QUERY) w",
            "select 'checked' as status from (QUERY) w",
            "select count(*) from (QUERY) w",
            "select * from (QUERY) w where c0 is not null",
            "select c1 from (QUERY) w",
            "select * from (QUERY) w where c1 > 1",
            "select count(*), count(distinct c0), count(distinct c1) from (QUERY) w",
            "with w as (QUERY) select * from w",
            "with w as (QUERY) select * from w union all select * from w",
            "QUERY\nunion all\nQUERY",
            "QUERY\nunion\nQUERY",
            "select * from (QUERY) w intersect select * from (QUERY) v",
            "select count(*) from (select 1 as one from (QUERY) w except select d_n from codes where d_n > 1) v",
            "select w.*, o.d_id from (QUERY) w left join codes o on w.c1 = o.d_n",
            "select o.d_id from codes o where o.d_n in (select c1 from (QUERY) w)",
            "select o.d_id from codes o where o.d_id > (select count(*) from (QUERY) w)",
            "select *, count(*) over () as total from (QUERY) w",
            "drop view if exists result_view;\ncreate view result_view as QUERY;\nselect * from result_view;\ndrop view result_view",
            "drop view if exists result_view;\ncreate view result_view as QUERY;\nselect count(*) from result_view;\ndrop view result_view",
            "drop table if exists result;\ncreate table result stored as orc as QUERY;\nselect * from result;\ndrop table result");

    private Surroundings() {}

    /** A template is taken only if the query has the columns that it names. */
    static String around(String query, Choices choices, String name) {
        List<String> fitting = TEMPLATES.stream()
                .filter(template -> !template.contains("c0") || query.contains(" as c0"))
                .filter(template -> !template.contains("c1") || query.contains(" as c1"))
                .toList();
        return choices.oneIn(2, name, fitting).orElse("QUERY").replace("QUERY", query);
    }
}
