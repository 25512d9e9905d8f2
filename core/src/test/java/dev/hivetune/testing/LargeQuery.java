package dev.hivetune.testing;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.verify.table.Schema;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Queries of any size over {@link #TABLE}, with the size that the docs promise and the one value that each yields. */
public enum LargeQuery {
    OR(5_000, size -> 2, size -> "SELECT count(*) FROM t WHERE " + each(size, "(k = # AND s <> 'x#')", " OR ")),
    AND(5_000, size -> 1, size -> "SELECT count(*) FROM t WHERE " + each(size, "k <> # ", " AND ")),
    CASE(5_000, size -> 5, size -> "SELECT sum(CASE " + each(size, "WHEN k + 0 = #L THEN # ", "") + "END) FROM t"),
    UNION_ALL(
            5_000,
            size -> 2,
            size -> "SELECT count(*) FROM (" + each(size, "SELECT k FROM t WHERE k = # ", "UNION ALL ") + ") u"),
    UNION(
            5_000,
            size -> size,
            size -> "SELECT count(*) FROM (" + each(size / 2, "SELECT # AS n UNION ALL SELECT -#", " UNION ") + ") u"),
    IN(50_000, size -> 2, size -> "SELECT count(*) FROM t WHERE k IN (" + each(size, " # ", ",") + ")"),
    SUM(5_000, size -> 6 * size, size -> "SELECT sum(" + each(size, "k", " + ") + ") FROM t"),
    NESTED_CALLS(
            200,
            size -> 5,
            size -> "SELECT sum(" + each(size, "if(k = # , k, ", "") + "0" + ")".repeat(size) + ") FROM t"),
    NESTED_FROM(
            200,
            size -> 6 + 3 * size,
            size -> "SELECT sum(k) FROM " + each(size, "(SELECT k + 1 AS k, upper(max(s)) AS s FROM ", "") + "t"
                    + each(size, " WHERE k < 1000 + # GROUP BY k) q", "")),
    NESTED_IN(
            200,
            size -> 3,
            size -> "SELECT count(*) FROM t" + each(size, " WHERE k IN (SELECT k FROM t", "") + ")".repeat(size)),
    REUSED_CTES(
            20,
            size -> 3 << size,
            size -> "WITH c1 AS (SELECT k, 1L AS n FROM t WHERE k > 0), "
                    + IntStream.rangeClosed(1, size)
                            .mapToObj(level ->
                                    "c%d AS (SELECT a.k, max(a.n + b.n) AS n FROM c%d a JOIN c%d b ON a.k = b.k GROUP BY a.k)"
                                            .formatted(level + 1, level, level))
                            .collect(joining(", "))
                    + " SELECT sum(n) FROM c" + (size + 1));

    public static final String TABLE = "CREATE TABLE t (k INT, s STRING)";
    public static final String ROWS = "INSERT INTO t VALUES (1, 'a'), (2, 'b'), (3, 'c'), (NULL, NULL)";

    private final int limit;

    @SuppressWarnings("ImmutableEnumChecker")
    private final IntFunction<Integer> answer;

    @SuppressWarnings("ImmutableEnumChecker")
    private final IntFunction<String> text;

    LargeQuery(int limit, IntFunction<Integer> answer, IntFunction<String> text) {
        this.limit = limit;
        this.answer = answer;
        this.text = text;
    }

    public static Schema schema() {
        return Schema.of(List.of(ScriptParser.parse(new Source("schema", TABLE))), Settings.of(Target.HIVE4));
    }

    public int limit() {
        return limit;
    }

    public String text(int size) {
        return text.apply(size);
    }

    public String answer(int size) {
        return answer.apply(size).toString();
    }

    /** Copies of a piece, in which each # counts up from 2. */
    public static String each(int copies, String piece, String separator) {
        return IntStream.range(2, copies + 2)
                .mapToObj(number -> piece.replace("#", Integer.toString(number)))
                .collect(joining(separator));
    }
}
