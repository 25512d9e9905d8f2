package dev.hivetune.testing;

import static java.util.stream.Collectors.joining;

import dev.hivetune.syntax.Limits;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Scripts that are large in one way each, and that give the rules something to look at. */
public enum LargeScript {
    STATEMENTS(
            180_000,
            size -> repeat(size, "", i -> switch (i % 4) {
                case 0 -> "set hivevar:last_of_batch_" + i + "=" + i + ";\nset mapreduce.job.reduces=8;\n";
                case 1 ->
                    "insert overwrite table copies partition (day = '" + i + "')\n"
                            + "select v.visitor, v.page, v.seconds from visits v where v.day = '" + i + "';\n";
                case 2 ->
                    "select v.page, sum(v.seconds) total from visits v left join people p on v.visitor = p.id\n"
                            + "where v.day = '" + i + "' and v.seconds > 10 group by v.page;\n";
                default ->
                    "-- 第 " + i + " 天\nselect page, count(*) from visits where day = '" + i
                            + "' and page like 'shop%' group by page;\n";
            })),
    SHORT_STATEMENTS(640_000, size -> repeat(size, "", i -> "select a, b from t where a = " + i % 10 + ";\n")),
    FINDINGS(
            260_000,
            size -> repeat(
                    size,
                    " ",
                    i -> "select sum(seconds), count(distinct visitor) from visits_of_shop_" + i + " /* 表 */;")),
    SYNTAX_ERRORS(400_000, size -> repeat(size, "\n", i -> "select visitor, page, seconds, from visits_" + i + ";")),
    ROWS(
            640_000,
            size -> "insert into people values " + repeat(size, ",\n", i -> "(" + i + ", 'name " + i + "', 12.5)")),
    NEW_PARTITIONS(
            360_000,
            size -> "alter table visits add "
                    + repeat(size, "\n", i -> "partition (day = '" + i + "') location '/logs/day=" + i + "'")),
    TEXT(1_000_000, size -> "select '" + "一段 long; text \\' ".repeat(size) + "'"),
    OR(5_000, size -> countWhere(repeat(size, " or ", i -> "(page = 'p" + i + "' and seconds > " + i + ")"))),
    AND(5_000, size -> countWhere(repeat(size, " and ", i -> "seconds <> " + i))),
    IN(50_000, size -> countWhere("seconds not in (" + repeat(size, ", ", Integer::toString) + ")")),
    SUM(5_000, size -> countWhere(repeat(size, " + ", i -> "visits.seconds") + " > 0")),
    CASE(
            5_000,
            size -> "select count(*), count(distinct case "
                    + repeat(size, " ", i -> "when seconds = " + i + " then concat(visitor, 'p" + i + "')")
                    + " end) from visits where day = '1'"),
    UNION(
            5_000,
            size -> "select id from people where id not in (select visitor from ("
                    + repeat(
                            size,
                            " union all ",
                            i -> "select visitor from visits where day = '" + i + "' and visitor > 0")
                    + ") u)"),
    COLUMNS(
            5_000,
            size -> "select count(distinct visitor), "
                    + repeat(size, ", ", i -> "sum(if(seconds = " + i + ", 1, 0)) s" + i)
                    + " from visits where day = '1'"),
    JOINS(
            Limits.SOURCES - 1,
            size -> "select v.page from visits v "
                    + repeat(size, " ", i -> "left join people p" + i + " on p" + i + ".id = v.visitor")
                    + " where v.day = '1' and p0.id > 0"),
    CHAINED_TABLES(2_000, size -> ctes(size, before -> "select visitor, page from " + before + " where visitor > 0")),
    NESTED_PARENTHESES(Limits.NESTING, size -> countWhere(nested(size, "(", "seconds", " + 1)") + " > 0")),
    NESTED_CALLS(Limits.NESTING / 2, size -> countWhere(nested(size, "cast(trim(", "page", ") as string)") + " = 'a'")),
    NESTED_CASES(
            Limits.NESTING,
            size -> countWhere(nested(size, "case when seconds > 1 then ", "1", " else 0 end") + " = 1")),
    NESTED_QUERIES(
            Limits.NESTING,
            size -> "select count(*), count(distinct visitor) from "
                    + nested(size, "(select visitor, page from ", "visits", " where page <> 'a') q")),
    NESTED_SUBQUERIES(
            Limits.NESTING,
            size -> countWhere(nested(size, "visitor not in (select visitor from visits where ", "day = '1'", ")"))),
    NESTED_UNIONS(
            Limits.NESTING,
            size -> "select * from " + nested(size, "(", "select id from people", " union all select id from people)")
                    + " u"),
    REUSED_IN_UNIONS(
            40,
            size -> ctes(
                    size,
                    before ->
                            "select visitor, page from " + before + " union all select visitor, page from " + before)),
    REUSED_IN_JOINS(
            40,
            size -> ctes(
                    size,
                    before -> "select a.visitor + b.visitor visitor, a.page from " + before + " a join " + before
                            + " b on a.visitor = b.visitor")),
    REUSED_UNDER_STARS(40, size -> ctes(size, before -> "select * from " + before + " a cross join " + before + " b"));

    public static final String SCHEMA = """
            create table visits (visitor int, page string, seconds int) partitioned by (day string);
            create table people (id int, name string, score double);
            """;

    private final int size;

    @SuppressWarnings("ImmutableEnumChecker") // A lambda that captures nothing.
    private final IntFunction<String> writer;

    LargeScript(int size, IntFunction<String> writer) {
        this.size = size;
        this.writer = writer;
    }

    /** The number of its statements, terms or levels. */
    public int size() {
        return size;
    }

    /** Whether it has about 20 MB. */
    public boolean isLong() {
        return size > 100_000;
    }

    public String text(int parts) {
        return SCHEMA + writer.apply(parts);
    }

    private static String countWhere(String condition) {
        return "select count(*), count(distinct visitor) from visits where " + condition;
    }

    private static String ctes(int levels, UnaryOperator<String> reader) {
        return "with c0 as (select visitor, page from visits where day = '1' and visitor > 0), "
                + repeat(levels, ",\n", i -> "c" + (i + 1) + " as (" + reader.apply("c" + i) + ")")
                + " select count(*), count(distinct visitor) from c" + levels
                + " where visitor not in (select visitor from c"
                + levels + ")";
    }

    private static String nested(int levels, String open, String innermost, String close) {
        return open.repeat(levels) + innermost + close.repeat(levels);
    }

    private static String repeat(int times, String separator, IntFunction<String> part) {
        return IntStream.range(0, times).mapToObj(part).collect(joining(separator));
    }
}
