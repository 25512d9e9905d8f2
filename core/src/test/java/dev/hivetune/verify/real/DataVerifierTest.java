package dev.hivetune.verify.real;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.syntax.Source;
import dev.hivetune.testing.RealData;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DataVerifierTest {
    @TempDir
    static Path warehouse;

    private static LocalEngine engine;

    @BeforeAll
    static void makeTheTables() {
        engine = LocalEngine.open(warehouse);
        engine.run(RealData.TABLES);
    }

    @AfterAll
    static void close() {
        engine.close();
    }

    static List<RealData.Rows> pairs() {
        return RealData.PAIRS;
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void rowsAreCompared(RealData.Rows pair) {
        try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
            assertThat(RealData.compare(sandbox, pair))
                    .isInstanceOf(pair.same() ? Agreement.Same.class : Agreement.OtherRows.class);
        }
    }

    @Test
    void theExamplesAreJustTheRowsThatDiffer() {
        Agreement agreement = only(
                "SELECT stack(4, 'a', 1D, 'a', 2D, 'a', 2D, 'b', 0.3D)",
                "SELECT stack(4, 'a', 2D, 'a', 2D, 'b', 0.1D + 0.2D, 'c', 1D)");

        Agreement.Examples examples =
                ((Agreement.OtherRows) agreement).examples().orElseThrow();
        assertThat(examples.first().lines()).containsExactly("a\t1.0");
        assertThat(examples.second().lines()).containsExactly("c\t1.0");
    }

    @Test
    void onlyWhatIsLeftInATableCounts() {
        assertThat(only(
                        "INSERT OVERWRITE TABLE daily PARTITION (day) SELECT page, seconds, day FROM visits WHERE day > '0'",
                        """
                CREATE TEMPORARY TABLE own AS SELECT * FROM visits;
                INSERT OVERWRITE TABLE daily PARTITION (day = '2') SELECT page, seconds FROM own WHERE day = '2';
                ALTER TABLE daily DROP PARTITION (day = '1');
                INSERT INTO daily PARTITION (day = '1') SELECT page, seconds FROM own WHERE day = '1'"""))
                .isEqualTo(new Agreement.Same(3));
    }

    @Test
    void anOldRowThatOneScriptKeepsIsADifference() {
        Agreement.OtherRows other = (Agreement.OtherRows) only(
                "INSERT OVERWRITE TABLE daily PARTITION (day = '1') SELECT 'new', 1",
                "INSERT INTO TABLE daily PARTITION (day = '1') SELECT 'new', 1");

        assertThat(other.examples().orElseThrow().second().lines()).containsExactly("old\t1\t1");
    }

    @Test
    void viewsAndDirectoriesAreCompared() {
        assertThat(only("CREATE VIEW v AS SELECT page FROM visits", "CREATE VIEW v AS SELECT visitor FROM visits"))
                .isInstanceOf(Agreement.OtherRows.class);
        assertThat(only("INSERT OVERWRITE DIRECTORY '/out' SELECT 1", "INSERT OVERWRITE DIRECTORY '/out' SELECT 2"))
                .isInstanceOf(Agreement.OtherRows.class);
    }

    @Test
    void typesAndExistenceCount() {
        assertThat(only("SELECT 1", "SELECT '1'")).isInstanceOf(Agreement.OtherColumns.class);
        assertThat(only("DROP TABLE pages", "USE default")).isEqualTo(new Agreement.OnlyInOne(false));
    }

    @Test
    void anOriginalThatDisagreesWithItselfIsNoEvidence() {
        DataVerdict verdict = verify("SELECT uuid()", "SELECT 'x'");

        assertThat(verdict.isDifferent()).isFalse();
        assertThat(verdict.doubt()).contains("result 1: a.hql gives other rows each time that it runs");
    }

    @Test
    void aSkippedStatementOrNoRowsLeaveADoubt() {
        assertThat(verify("dfs -rm /x; SELECT 1", "SELECT 1").doubt().orElseThrow())
                .startsWith("a.hql:1:1: skipped");
        assertThat(verify("SHOW TABLES; SELECT 1", "SELECT 1").doubt()).isEmpty();
        assertThat(verify("SELECT 1 LIMIT 0", "SELECT 2 LIMIT 0").doubt()).isPresent();
    }

    private static Agreement only(String first, String second) {
        DataVerdict verdict = verify(first, second);
        assertThat(verdict.skipped()).isEmpty();
        assertThat(verdict.compared()).hasSize(1);
        return verdict.compared().get(0).agreement();
    }

    private static DataVerdict verify(String first, String second) {
        return DataVerifier.verify(
                engine, RealData.protection(), new Source("a.hql", first), new Source("b.hql", second), work -> {});
    }
}
