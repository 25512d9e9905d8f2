package dev.hivetune.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.syntax.Source;
import dev.hivetune.testing.LargeQuery;
import dev.hivetune.verify.table.AssumedTypes;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statements that the scripts share cannot be run whole, so only their parts can lead to a verdict. */
class SearchInPartsTest {
    private static final Verifier VERIFIER = new Verifier();

    private static final String SHARED = "SELECT s FROM t; LOAD DATA INPATH '/x' INTO TABLE t; ".repeat(30) + "\n";

    @AfterAll
    static void close() {
        VERIFIER.close();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            SELECT DISTINCT k FROM t => SELECT k FROM t GROUP BY k
            SELECT s FROM t => SELECT s FROM t WHERE true
            CREATE TEMPORARY TABLE t (n INT); DROP TABLE t; SELECT 0; SELECT k FROM t => CREATE TEMPORARY TABLE t (n INT); DROP TABLE t; SELECT 0; SELECT CAST(k AS INT) k FROM t
            SELECT k FROM t WHERE s = '${day}' => SELECT k FROM t WHERE '${hivevar:day}' = s
            SELECT k FROM t => SET hive.map.aggr=false; SELECT k FROM t; RESET hive.map.aggr
            SELECT k FROM t => SET hivevar:saved.hive.map.aggr=${hiveconf:hive.map.aggr}; SET hive.map.aggr=false; SELECT k FROM t; SET hive.map.aggr=${hivevar:saved.hive.map.aggr}
            SELECT k FROM t; SELECT 1; SELECT -k FROM t => CREATE TEMPORARY TABLE c AS SELECT k FROM t; SELECT k FROM c; SELECT 1; SELECT -k FROM c; DROP TABLE c
            CREATE TEMPORARY TABLE c AS SELECT k * 2 n FROM t => CREATE TEMPORARY TABLE c AS SELECT k + k n FROM t
            CREATE VIEW v AS SELECT k * 2 n FROM t => CREATE VIEW v AS SELECT k + k n FROM t
            CREATE TEMPORARY MACRO m(n INT) n * 2; SELECT m(k) FROM t => CREATE TEMPORARY MACRO m(n INT) n * 2; SELECT k * 2 FROM t
            CREATE TABLE c AS SELECT k + 1 n FROM t; SELECT n FROM c => CREATE TABLE c AS SELECT k + 1 n FROM t; SELECT CAST(n AS INT) n FROM c
            """)
    void partsThatAgreeAreEnough(String first, String second) {
        assertThat(verify(first, second)).isInstanceOfSatisfying(Verdict.NoDifferenceFound.class, same -> {
            assertThat(same.databases()).isGreaterThanOrEqualTo(Search.FIRST_GLANCE);
            assertThat(same.notes()).last().asString().contains("only the part in which they differ");
        });
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            SELECT DISTINCT k FROM t => SELECT k FROM t => give another answer
            CREATE TEMPORARY TABLE c AS SELECT k FROM t => CREATE TEMPORARY TABLE c AS SELECT k FROM t WHERE k > 0 => give another answer
            CREATE TEMPORARY TABLE c AS SELECT k FROM t => CREATE TABLE c AS SELECT k FROM t => give another answer
            CREATE TABLE c AS SELECT k a FROM t => CREATE TABLE c AS SELECT k b FROM t => name a column differently
            CREATE VIEW v (a) AS SELECT k FROM t => CREATE VIEW v (b) AS SELECT k FROM t => name a column differently
            SELECT k FROM t => DROP TABLE other; SELECT t.k FROM t => give another answer
            DROP TABLE t; CREATE TABLE IF NOT EXISTS t AS SELECT 1 k; SELECT 1 => DROP TABLE t; CREATE TABLE IF NOT EXISTS t AS SELECT 2 k; SELECT (1) => give another answer
            CREATE TABLE p (k INT PRIMARY KEY DISABLE); SELECT k FROM p => CREATE TABLE p (k INT PRIMARY KEY DISABLE); SELECT DISTINCT k FROM p => give another answer
            SELECT k FROM t => SELECT t.k FROM t; SET hive.default.nulls.last=false => stay different for too long
            SELECT k FROM t => SELECT t.k FROM t; USE other => stay different for too long
            CREATE TABLE c (k INT); SELECT 1 => CREATE TABLE c (k STRING); SELECT (1) => stay different for too long
            CREATE TEMPORARY MACRO m() 1; SELECT 1 => CREATE TEMPORARY MACRO m() 2; SELECT (1) => stay different for too long
            TRUNCATE TABLE t; CREATE VIEW v AS SELECT k FROM t; SELECT 1 => TRUNCATE t; CREATE VIEW v AS SELECT -k k FROM t; SELECT (1) => stay different for too long
            ALTER TABLE t CHANGE k k; SELECT 1 => ALTER TABLE t CHANGE k k; SELECT (1) => ends too early
            ADD JAR /a.jar; SELECT 1 => ADD JAR /b.jar; SELECT (1) => stay different for too long
            dfs -rm /a => dfs -rm /b => cannot run
            """)
    void whatLaterStatementsCouldTellApartIsUndecided(String first, String second, String cause) {
        assertUnsettled(verify(first, second), cause);
    }

    @Test
    void tooManyPartsAskForALongerBudget() {
        assertUnsettled(
                verify("SELECT 1; SELECT 0; ".repeat(3) + "USE a", "SELECT (1); SELECT 0; ".repeat(3) + "USE a"),
                "more than 2 parts, which takes a longer --budget");
    }

    @Test
    void scriptsThatAreTooLongToRunWholeGetAVerdictOrThePlaceThatStandsInItsWay() {
        String many = "SELECT k FROM t;\n".repeat(Comparison.MOST_STATEMENTS);

        assertThat(verifyAsGiven(many + "SELECT 1", many + "SELECT (1)")).isInstanceOf(Verdict.NoDifferenceFound.class);
        assertThat(verifyAsGiven(many + "SELECT 1", many + "SELECT 2"))
                .isInstanceOfSatisfying(Verdict.Undecided.class, undecided -> {
                    assertThat(undecided.position().line()).isEqualTo(Comparison.MOST_STATEMENTS + 1);
                    assertThat(undecided.cause()).contains("give another answer", "too long to run whole");
                });
    }

    @Test
    void scriptsThatFitAreRunWholeToSeeWhetherADifferenceShows() {
        String many = "USE default;".repeat(100);
        String staging = many + "CREATE TEMPORARY TABLE c AS SELECT k FROM t %s; SELECT k FROM c WHERE k > 5";

        assertThat(verifyAsGiven(staging.formatted(""), staging.formatted("WHERE k > 6")))
                .isInstanceOf(Verdict.Different.class);
        assertThat(verifyAsGiven(staging.formatted(""), staging.formatted("WHERE k > 5")))
                .isInstanceOf(Verdict.NoDifferenceFound.class);
    }

    @Test
    void scriptsThatShareNothingAreSearchedOnlyOnce() {
        Verdict verdict = verifyAsGiven("USE default;".repeat(100) + "SELECT 1", "SELECT 2");

        assertThat(verdict).isInstanceOf(Verdict.Different.class);
        assertThat(verdict.notes()).singleElement().asString().endsWith("is all of the first script");
    }

    private static void assertUnsettled(Verdict verdict, String cause) {
        assertThat(verdict).isInstanceOf(Verdict.Undecided.class);
        assertThat(verdict.notes()).last().asString().contains("because at a:2:", cause);
    }

    private static Verdict verify(String first, String second) {
        return verifyAsGiven(SHARED + first + ";\n" + SHARED, SHARED + second + ";\n" + SHARED);
    }

    private static Verdict verifyAsGiven(String first, String second) {
        return VERIFIER.verify(
                new Source("a", first),
                new Source("b", second),
                LargeQuery.schema(),
                new SearchOptions(1, 40, Duration.ofMinutes(2), AssumedTypes.NATURAL, Set.of()));
    }
}
