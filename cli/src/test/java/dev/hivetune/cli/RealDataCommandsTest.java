package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RealDataCommandsTest {
    private static final String JOB = """
            \uFEFF-- 每日访客\r
            INSERT OVERWRITE TABLE totals\r
            SELECT page, count(DISTINCT visitor) + count(*) FROM visits WHERE page <> '${skip}' GROUP BY page;\r
            MSCK REPAIR TABLE totals""";

    @TempDir
    static Path folder;

    @BeforeAll
    static void makeTheTables() throws IOException {
        try (Engine engine = LocalEngine.open(folder.resolve("tables"))) {
            engine.run("""
                    CREATE TABLE visits AS SELECT stack(3, 'home', 'ann', 'home', NULL, 'cart', 'NULL') AS (page, visitor);
                    CREATE TABLE totals AS SELECT 'old' AS page, 42L AS visitors""");
        }
        Files.writeString(folder.resolve("job.hql"), JOB);
        Files.writeString(folder.resolve("job.sh"), "hive -e 'SELECT 1'");
        Files.writeString(folder.resolve("a.hql"), "SELECT page, visitor FROM visits");
    }

    @AfterEach
    void theTablesAreUntouched() {
        assertThat(folder.resolve("tables/totals/000000_0")).hasContent("old\u000142");
        assertThat(folder.resolve("tables/.metastore/session")).doesNotExist();
    }

    @Test
    void tunePrintsTheScriptAndItsMeasurements() {
        Invocation run = tune(
                "job.hql",
                "--hivevar",
                "skip=x",
                "--strategy",
                "distinct-bottleneck=dedup-first",
                "--report",
                "page.html");

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out())
                .startsWith("\uFEFF-- 每日访客\r\n")
                .contains("'${skip}'")
                .endsWith(";\r\nMSCK REPAIR TABLE totals");
        assertThat(run.err())
                .contains(
                        "job.hql:2:1: measured to line 3, 2 rows\n",
                        "| as written ",
                        "| distinct-bottleneck=dedup-first |")
                .contains("job.hql:4:1: skipped: this MSCK statement cannot be redirected\n")
                .contains("of 1 candidate measured on the warehouse tables.\n");
        assertThat(folder.resolve("page.html")).content().contains("dedup-first");
    }

    @Test
    void aPlaceholderWithoutAValueIsNeverGuessed() {
        Invocation run = tune("job.hql");

        assertThat(run.out()).isEqualTo(JOB);
        assertThat(run.err()).contains("job.hql:2:1: skipped: ${skip} has no value; give it one with --hivevar skip=…");
    }

    @Test
    void aBudgetThatEndsAtOnceLeavesTheScriptAsItIs() {
        Invocation run = tune("job.hql", "--budget", "0.001");

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).isEqualTo(JOB);
        assertThat(run.err()).contains("--budget ended before any statement could run");
    }

    @Test
    void verifyShowsTheRowsThatDiffer() {
        Invocation run = verify("SELECT page, nvl(visitor, 'NULL') FROM visits");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("""
                Different: result 1 has other rows on the warehouse tables: 3 from a.hql, 3 from <stdin>.
                +-----------+--------+---------+
                | only from | page   | visitor |
                +-----------+--------+---------+
                | a.hql     | 'home' | NULL    |
                | <stdin>   | 'home' | 'NULL'  |
                +-----------+--------+---------+
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            SELECT * FROM visits ORDER BY visitor => 0 => No difference found in 3 rows on the warehouse tables.
            SELECT * FROM visits; TRUNCATE TABLE totals => 1 => Different: default.totals has other rows
            SELECT page FROM visits => 1 => Different: result 1 has other columns or types.
            SELECT page, mine(visitor) FROM visits => 3 => Undecided: <stdin>:1:1: skipped: it uses mine()
            SELECT FROM => 2 => <stdin>:1:8: error
            """)
    void verifyHasAnExitCodeForEachEnd(String second, int exitCode, String message) {
        Invocation run = verify(second);

        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.out() + run.err()).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            tune job.sh --warehouse tables => is a shell script
            tune job.hql --warehouse misspelt => has no tables
            tune - --write => --write needs files
            verify a.hql a.hql --warehouse misspelt => has no tables
            verify a.hql a.hql --warehouse tables --seed 2 => are for the search
            verify a.hql a.hql --trust-code => needs -u or --warehouse
            """)
    void mistakesAreNamed(String arguments, String message) {
        Invocation run = Invocation.of(folder, arguments.split(" ", -1));

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(folder.resolve("misspelt")).doesNotExist();
    }

    private static Invocation tune(String... arguments) {
        return Invocation.of(
                folder,
                Stream.concat(Stream.of("tune", "--warehouse", "tables"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private static Invocation verify(String second) {
        return Invocation.withInput(second, folder, "verify", "a.hql", "-", "--warehouse", "tables");
    }
}
