package dev.hivetune.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.testing.RealData;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
    @TempDir
    static Path warehouse;

    private static LocalEngine engine;
    private static Map<String, String> files;

    @BeforeAll
    static void makeTheTables() {
        try (Engine setUp = LocalEngine.open(warehouse)) {
            setUp.run(RealData.TABLES);
        }
        files = RealData.files(warehouse);
        engine = LocalEngine.open(warehouse);
    }

    @AfterAll
    static void nothingHasChanged() {
        engine.close();
        assertThat(RealData.files(warehouse)).isEqualTo(files);
    }

    @AfterEach
    void noScratchTableIsLeft() {
        assertThat(engine.query("SHOW TABLES IN default").lines()).containsExactly("busy", "daily", "pages", "visits");
    }

    @Test
    void queriesSeeWhatTheyWouldAfterRealWrites(@TempDir Path other) {
        try (Engine real = LocalEngine.open(other)) {
            real.run(RealData.TABLES);
            for (String script : RealData.WRITES) {
                Map<String, String> before = RealData.files(other.resolve("daily"));
                List<List<String>> answers;
                try (Sandbox sandbox = Sandbox.on(real, RealData.protection())) {
                    answers = RealData.answers(sandbox, RealData.run(sandbox, script));
                }
                assertThat(RealData.files(other.resolve("daily"))).isEqualTo(before);
                assertThat(answers).as(script).isEqualTo(RealData.sorted(real.run(script)));
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            LOAD DATA INPATH '/visits' OVERWRITE INTO TABLE pages                    | LOAD moves files
            MSCK REPAIR TABLE pages                                                  | MSCK statement
            ALTER TABLE pages SET LOCATION '/visits'                                 | ALTER cannot
            ALTER TABLE pages SET TBLPROPERTIES ('external.table.purge' = 'true')    | ALTER cannot
            ALTER TABLE pages ADD COLUMNS (more INT)                                 | ALTER cannot
            DELETE FROM pages                                                        | DELETE statement
            MERGE INTO pages USING visits ON true WHEN MATCHED THEN DELETE           | MERGE statement
            DROP DATABASE default CASCADE                                            | DROP statement
            dfs -rm -r /pages                                                        | DFS statement
            !echo pages                                                              | shell command
            INSERT OVERWRITE pages SELECT                                            | does not parse
            INSERT OVERWRITE TABLE pages SELECT 'a', ${unset}                        | ${unset} has no value
            INSERT OVERWRITE TABLE pages SELECT '{{ ds }}', 1                        | {{ ds }} has no value
            INSERT OVERWRITE TABLE pages SELECT 'a', nope FROM visits                | nope
            INSERT OVERWRITE TABLE pages PARTITION (day = '1') SELECT 'a', 1         | no partition key day
            INSERT INTO pages SELECT reflect('java.lang.String', 'valueOf', 1), 1    | reflect()
            INSERT INTO pages SELECT 'a', 1 FROM visits WHERE page IN (SELECT mine(page) FROM visits) | mine()
            INSERT INTO pages SELECT TRANSFORM(page) USING 'cat' AS a, b FROM visits | TRANSFORM
            """)
    void whatCannotBeRedirectedIsSkippedAndSoIsWhatReadsItsTables(String statement, String reason) {
        List<String> reasons = reasons(statement + ";\nSELECT * FROM pages");

        assertThat(reasons).hasSize(2);
        assertThat(reasons.get(0)).contains(reason);
        assertThat(reasons.get(1)).contains("skipped statement on line 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ADD JAR /some.jar                                                        | --trust-code
            SET hive.exec.post.hooks=some.Hook                                       | not known to be safe
            SET hive.exec.scratchdir=/pages                                          | not known to be safe
            SET hive.tez.some.folder=/pages                                          | not known to be safe
            ANALYZE TABLE pages COMPUTE STATISTICS                                   | changes no rows
            EXPLAIN ANALYZE INSERT OVERWRITE TABLE pages SELECT 'a', 1               | changes no rows
            MSCK TABLE pages                                                         | changes no rows
            CREATE FUNCTION upper AS 'some.Upper'; SELECT upper('a')                 | upper()
            CREATE TEMPORARY MACRO m(x INT) reflect('a', 'b'); SELECT m(1)           | m()
            INSERT INTO daily PARTITION (day = '1') SELECT 'a', 1; SELECT * FROM daily TABLESAMPLE (1 ROWS) | sample
            INSERT INTO pages SELECT 'a', 2; SELECT * FROM busy                      | the view default.busy
            CREATE EXTERNAL TABLE e (a INT) LOCATION '/pages'; SELECT * FROM e       | over files
            INSERT OVERWRITE DIRECTORY 'hdfs://name/user/hive/warehouse/daily/day=1' SELECT 1; SELECT * FROM daily | whose files
            DROP TABLE pages PURGE; SELECT * FROM pages                              | was dropped
            """)
    void theLastStatementIsSkipped(String script, String reason) {
        assertThat(reasons(script)).last().asString().contains(reason);
    }

    @Test
    void aTableIsKnownAgainOnceItIsOverwritten() {
        assertThat(
                        reasons(
                                "LOAD DATA INPATH '/x' INTO TABLE pages; INSERT OVERWRITE TABLE pages SELECT 'a', 1; SELECT * FROM pages"))
                .hasSize(1);
    }

    @Test
    void anAddedPartitionIsKnownIfItIsThereAlreadyOrOverwritten() {
        String add = "ALTER TABLE daily ADD IF NOT EXISTS PARTITION (day = '%s') LOCATION '/pages';";
        String read = "SELECT count(*) FROM daily";

        assertThat(answers(add.formatted(1) + read)).containsExactly(List.of("2"));
        assertThat(reasons(add.formatted(2) + read)).singleElement().asString().contains("over files");
        assertThat(answers(
                        add.formatted(2) + "INSERT OVERWRITE TABLE daily PARTITION (day = '2') SELECT 'a', 1;" + read))
                .containsExactly(List.of("3"));
    }

    @Test
    void schedulersPlaceholdersTakeTheVariableOfTheirName() {
        assertThat(answers(
                        "SET hivevar:ds=7; SELECT '{{ ds }} $[ds] {ds} ${ds} {other}', get_json_object('[5]', '$[0]')"))
                .containsExactly(List.of("7 7 7 7 {other}\t5"));
    }

    @Test
    void directoriesAndLocationsAreNeverWritten() {
        assertThat(answers("""
                INSERT OVERWRITE DIRECTORY '/export/pages' SELECT * FROM visits;
                FROM visits INSERT OVERWRITE LOCAL DIRECTORY '/nowhere' ROW FORMAT DELIMITED SELECT page LIMIT 1
                    INSERT OVERWRITE DIRECTORY '/daily' SELECT map(page, 1);
                CREATE TABLE located LOCATION '/pages' TBLPROPERTIES ('auto.purge' = 'true') AS SELECT 1 AS n;
                CREATE DATABASE elsewhere; USE elsewhere;
                CREATE TABLE pages LIKE default.pages;
                INSERT INTO pages SELECT 'new', n FROM default.located;
                SELECT * FROM pages UNION ALL SELECT * FROM default.pages;
                USE default""")).containsExactly(List.of("new\t1", "old\t42"));
    }

    @Test
    void theSubstitutedTextDecides() {
        assertThat(answers("""
                SET hivevar:verb=INSERT OVERWRITE TABLE pages;
                SET more=INSERT INTO TABLE pages SELECT 'b', 2;
                FROM (SELECT 1) one ${verb} SELECT 'a', 1 -- ${unset}
                ;
                ${hiveconf:more};
                SELECT * FROM pages""")).containsExactly(List.of("a\t1", "b\t2"));
    }

    @Test
    void aValueCannotAddAStatement() {
        Settings settings = Settings.of(Target.HIVE4).with("hivevar:n", "1; DROP TABLE pages");
        try (Sandbox sandbox = Sandbox.on(
                engine, new Protection(settings, false, RealData.protection().budget()))) {
            assertThat(RealData.run(sandbox, "SELECT ${n}")
                            .failure()
                            .orElseThrow()
                            .reason())
                    .contains("not one statement");
        }
    }

    @Test
    void eachRunStartsFromItsOwnSettingsAndTheSameClock() {
        String query =
                "SELECT explode(array(1, NULL)) AS n ORDER BY n LIMIT 1; SELECT current_timestamp, unix_timestamp()";
        try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
            List<List<String>> first =
                    RealData.answers(sandbox, RealData.run(sandbox, "SET hive.default.nulls.last=false;" + query));
            List<List<String>> second = RealData.answers(sandbox, RealData.run(sandbox, query));

            assertThat(first.get(0)).containsExactly("NULL");
            assertThat(second).containsExactly(List.of("1"), first.get(1));
            assertThat(engine.query("SET " + HiveSetting.RESULTS_CACHE).lines().get(0))
                    .endsWith("=false");
        }
    }

    @Test
    void aPassedStatementRunsOnlyForOneThatReadsItsTable() {
        Source script = new Source("job.hql", """
                INSERT OVERWRITE TABLE daily PARTITION (day = '1') SELECT 'never', 1;
                CREATE TABLE made AS SELECT 5 AS n;
                INSERT OVERWRITE TABLE pages SELECT 'late', n FROM made;
                SELECT * FROM pages""");
        List<Span> statements = ScriptParser.split(script);
        try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
            State state = sandbox.start();
            for (Span statement : statements.subList(0, 3)) {
                state = sandbox.pass(state, script, statement).after();
            }
            noScratchTableIsLeft();

            Run run = sandbox.run(state, script, statements.subList(3, 4), Budget.ENDLESS);

            assertThat(RealData.answers(sandbox, run)).containsExactly(List.of("late\t5"));
            assertThat(engine.query("SHOW TABLES LIKE 'hivetune%'").lines()).hasSize(3);
        }
    }

    @Test
    void aQueryIsCancelledWhenTheBudgetEnds() {
        Protection brief =
                new Protection(Settings.of(Target.HIVE4), false, Budget.of(Duration.ofSeconds(1), () -> false));
        assertThatThrownBy(() -> {
                    try (Sandbox sandbox = Sandbox.on(engine, brief)) {
                        RealData.run(sandbox, """
                            WITH n AS (SELECT posexplode(split(space(9999), ' ')) AS (i, blank))
                            INSERT OVERWRITE TABLE pages SELECT 'x', sum(a.i * b.i % (c.i + 1)) FROM n a, n b, n c""");
                    }
                })
                .isInstanceOf(OutOfTime.class);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT OVERWRITE TABLE pages SELECT 1",
                "FROM t INSERT INTO scratch_1 SELECT 1 INSERT INTO pages SELECT 1",
                "INSERT OVERWRITE DIRECTORY 'scratch_1' SELECT 1",
                "INSERT INTO scratch_1.pages SELECT 1",
                "CREATE TABLE scratch_1 (a INT)",
                "CREATE TEMPORARY TABLE scratch_1 (a INT) LOCATION '/pages'",
                "CREATE TEMPORARY TABLE scratch_1 LIKE pages",
                "DROP TABLE pages",
                "SELECT 1; DROP TABLE pages",
                "SELECT '${x}'",
                "EXPLAIN ANALYZE INSERT INTO pages SELECT 1",
                "SET hive.exec.stagingdir=x",
                "RESET",
                "ADD JAR a.jar",
                "ANALYZE TABLE pages COMPUTE STATISTICS",
                "SELECT FROM"
            })
    void theLastCheckRefuses(String statement) {
        assertThat(new AllowList("scratch_", false).allows(statement)).isFalse();
    }

    private static List<String> reasons(String script) {
        try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
            return RealData.run(sandbox, script).skipped().stream()
                    .map(Skipped::reason)
                    .toList();
        }
    }

    private static List<List<String>> answers(String script) {
        try (Sandbox sandbox = Sandbox.on(engine, RealData.protection())) {
            return RealData.answers(sandbox, RealData.run(sandbox, script));
        }
    }
}
