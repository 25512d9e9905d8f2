package dev.hivetune.engine.local;

import static dev.hivetune.testing.LargeQuery.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.testing.LargeLoad;
import dev.hivetune.testing.LargeQuery;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** On an ordinary thread, whose stack is small. {@link LimitsBenchmark} has every case at its full size. */
class LimitsTest {
    @TempDir
    static Path shared;

    private static Engine engine;

    @BeforeAll
    static void open() {
        engine = LocalEngine.open(shared);
        engine.run(LargeQuery.TABLE + "; " + LargeQuery.ROWS);
    }

    @AfterAll
    static void close() {
        engine.close();
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"AND", "UNION"})
    void aQueryAtTheLimitRuns(LargeQuery query) {
        assertThat(engine.query(query.text(query.limit())).lines()).containsExactly(query.answer(query.limit()));
    }

    @ParameterizedTest
    @CsvSource({
        "ONE_INSERT, 500",
        "PARTITIONS_ADDED_AND_DROPPED, 10000",
        "PARTITIONS_WRITTEN_REPAIRED_AND_READ, 100",
        "LONG_LINES, 16384"
    })
    void aLargeLoadRuns(LargeLoad load, int size, @TempDir Path warehouse) throws IOException {
        try (Engine own = LocalEngine.open(warehouse)) {
            load.run(own, warehouse, size);
        }
    }

    @Test
    void longChainsKeepTheLogicOfNull() {
        String query = "SELECT %s, %s FROM t ORDER BY k"
                .formatted(each(100, "k = #", " OR "), each(100, "k <> 103 - #", " AND "));
        assertThat(engine.query(query).lines())
                .containsExactly("false\ttrue", "true\tfalse", "true\tfalse", "NULL\tNULL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EXCEPT ALL SELECT #                           | 1 1 2 3
            EXCEPT SELECT #                               | 1
            INTERSECT ALL SELECT k FROM t WHERE k < #     | 1
            UNION ALL SELECT 1 UNION SELECT 4             | 1 2 3 4
            """)
    void aLongChainOfSetOperationsGoesFromLeftToRight(String link, String rows) {
        assertThat(engine.query("SELECT explode(array(1, 1, 2, 2, 3, 3)) " + each(60, link, " "))
                        .lines())
                .containsExactlyInAnyOrder(rows.split(" "));
    }

    @Test
    void aLongListOfRowsFindsWhatAShortOneDoes() {
        String query =
                "SELECT k FROM t WHERE (cast(k AS BIGINT) * 1, s) IN ((1L, 'b'), (2L, 'b')%1$s) OR (k, s) IN (('3', 'c'), ('1', 'x')%1$s)";
        assertThat(engine.query(query.formatted("")).lines()).containsExactly("2", "3");
        assertThat(engine.query(query.formatted(each(100, ", (#L, 'z')", ""))).lines())
                .containsExactly("2", "3");
    }

    @Test
    void eachUseOfALargeRandomQueryIsDrawnAnew() {
        String large = "WITH r AS (SELECT rand() AS x FROM (" + each(60, "SELECT #", " UNION ALL ") + ") u) ";
        assertThat(engine.query(large + "SELECT count(DISTINCT x) FROM (" + each(3, "SELECT x FROM r", " UNION ALL ")
                                + ") u")
                        .lines())
                .containsExactly("180");
    }

    @Test
    void whatDoublesWithoutEndIsRefused() {
        assertRefused(
                LargeQuery.REUSED_CTES.text(30).replace("k > 0", "k > rand()"),
                "over 50000 tables, joins and subqueries");
        assertRefused(
                "SELECT " + "CASE ".repeat(40) + "k" + " WHEN 1 THEN 2 WHEN 2 THEN 1 END".repeat(40) + " FROM t",
                "over 1000000 terms");
    }

    @Test
    void aPlanTooDeepForDuckDbIsRefused() {
        assertRefused(
                "SELECT 1 FROM t t1 " + each(700, "JOIN t t# ON t#.k = t1.k", " "),
                "more than 625 joins and subqueries");
    }

    @Test
    void anEndlessLineIsRefused() throws IOException {
        engine.run("CREATE TABLE endless (s STRING)");
        try (RandomAccessFile file =
                new RandomAccessFile(shared.resolve("endless/rows").toFile(), "rw")) {
            file.setLength(100 << 20);
        }
        assertRefused("SELECT * FROM endless", "rows has a line of over 32 MB");
    }

    private static void assertRefused(String query, String cause) {
        assertThatThrownBy(() -> engine.run(query))
                .isInstanceOf(EngineException.class)
                .hasMessageContaining(cause);
    }
}
