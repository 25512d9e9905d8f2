package dev.hivetune.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
    private static final String CITIES = "SELECT '北京市' AS city, 1 AS n UNION ALL SELECT 'a,\\tb', NULL ORDER BY n";

    @TempDir
    Path folder;

    @Test
    void aTableAlignsWithChineseText() {
        Invocation run = Invocation.of(folder, "run", "-e", CITIES);
        assertThat(run.out()).isEqualTo("""
                +--------+------+
                | city   | n    |
                +--------+------+
                | 北京市 | 1    |
                | a,\\tb  | NULL |
                +--------+------+
                """);
        assertThat(run.err()).matches("2 rows selected \\([0-9.]+ seconds\\)\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --outputformat=csv2                      | city,n/北京市,1/a,→b,NULL/
            --outputformat=tsv2 --showHeader=false   | 北京市→1/a,→b→NULL/
            --outputformat=dsv --delimiterForDSV=;   | city;n/北京市;1/a,→b;NULL/
            --outputformat=csv --nullemptystring=true | 'city','n'/'北京市','1'/'a,→b',''/
            --outputformat=json --verbose=true --showWarnings --incremental=false --maxWidth=80 | {"resultset":[/{"city":"北京市","n":1},/{"city":"a,\\tb","n":null}/]}/
            --outputformat=vertical                  | city  北京市/n     1//city  a,\\tb/n     NULL//
            """)
    void printsBeelinesFormats(String options, String expected) {
        String[] arguments = Stream.concat(
                        Stream.of("run", "--silent=true", "-e", CITIES), Arrays.stream(options.split(" ")))
                .toArray(String[]::new);
        Invocation run = Invocation.of(folder, arguments);
        assertThat(run.out()).isEqualTo(expected.replace('/', '\n').replace('→', '\t'));
        assertThat(run.err()).isEmpty();
    }

    @Test
    void aLongTableKeepsEveryRow() {
        Invocation run = Invocation.of(folder, "run", "-e", "SELECT posexplode(split(space(2500), ' '))");
        assertThat(run.out().lines()).hasSize(2501 + 4);
    }

    @Test
    void aHugeCellWidensNoOtherRow() {
        Invocation run = Invocation.of(folder, "run", "-e", "SELECT explode(array('a', repeat('x', 5000), 'b')) AS s");

        assertThat(run.out().lines()).contains("| a |", "| " + "x".repeat(5000) + " |", "| b |");
    }

    @Test
    void aScriptAsWindowsSavesItRunsAfterItsInitialFile() throws IOException {
        Files.writeString(folder.resolve("init.hql"), "CREATE TABLE t AS SELECT 1 AS a;");
        Files.writeString(
                folder.resolve("job.hql"), "\uFEFF-- note\r\nSET x=2;\r\nSELECT a + ${hiveconf:x} + ${y}\r\nFROM t");
        Invocation run = Invocation.of(
                folder, "run", "-i", "init.hql", "-f", "job.hql", "--hivevar", "y=4", "--outputformat=tsv2");
        assertThat(run.out()).isEqualTo("_c0\n7\n");
        assertThat(folder.resolve(".hivetune/warehouse/t/000000_0")).hasContent("1");
    }

    @Test
    void allUnsetVariablesAreNamedBeforeAnythingRuns() {
        String script = """
                CREATE TABLE t (a INT); -- ${in_a_comment}
                SET hivevar:own=${first};
                SELECT '${own}', '${given}', '${first}', '${hiveconf:hive.exec.dynamic.partition}';
                SELECT '${hiveconf:second}', '${outer_${third}}';
                """;
        Invocation run = Invocation.of(folder, "run", "-e", script, "--hivevar", "given=1");
        assertThat(run.err().lines().filter(line -> line.contains("error")))
                .containsExactly(
                        "<-e>:2:17: error: ${first} has no value; give it one with --hivevar first=…",
                        "<-e>:4:9: error: ${hiveconf:second} has no value; give it one with --hiveconf second=…",
                        "<-e>:4:39: error: ${third} has no value; give it one with --hivevar third=…");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(folder.resolve(".hivetune/warehouse/t")).doesNotExist();
    }

    @Test
    void theSqlOfAShellScriptRunsAndTheShellDoesNot() throws IOException {
        String shell = "#!/bin/bash\ntouch ran\nday=$(date +%F)\nhive -e \"select '$day' d; select nothing\"\n";
        Files.writeString(folder.resolve("job.sh"), shell);
        assertThat(Invocation.of(folder, "run", "-f", "job.sh").err())
                .startsWith("job.sh:4:18: error: ${day} has no value");
        Invocation run = Invocation.of(folder, "run", "-f", "job.sh", "--hivevar", "day=today", "--outputformat=tsv2");
        assertThat(run.out()).isEqualTo("d\ntoday\n");
        assertThat(run.err()).contains("job.sh:4:34: error: there is no column nothing");
        assertThat(folder.resolve("ran")).doesNotExist();
        Files.writeString(folder.resolve("job.sh"), shell.replace("hive -e", "spark-sql -e"));
        assertThat(Invocation.of(folder, "run", "-f", "job.sh").err()).contains("calls spark-sql");
    }

    @Test
    void aSchemaCreatesOnlyWhatIsMissingAndNeeded() throws IOException {
        Files.writeString(folder.resolve("ddl.hql"), """
                USE ods;
                DROP TABLE IF EXISTS logs;
                CREATE TABLE logs (a INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
                ALTER TABLE logs ADD COLUMNS (b INT);
                INSERT INTO logs VALUES (9, 9);
                CREATE VIEW dw.sums AS SELECT a + b AS n FROM ods.logs;
                CREATE TABLE unused (a INT);
                """);
        assertThat(Invocation.of(folder, "run", "-e", "USE tmp").err()).contains("no database tmp; --schema PATH");
        Invocation first = withSchema(
                "USE tmp; SELECT * FROM dw.sums; INSERT INTO ods.logs VALUES (1, 2); SELECT current_database()");
        assertThat(first.out()).isEqualTo("tmp\n");
        assertThat(first.err()).contains("created ods.logs from ddl.hql:3:1", "created the database tmp");
        assertThat(folder.resolve(".hivetune/warehouse/ods.db/logs/000000_0")).hasContent("1,2");
        assertThat(folder.resolve(".hivetune/warehouse/ods.db/unused")).doesNotExist();
        assertThat(withSchema("SELECT * FROM dw.sums").out()).isEqualTo("3\n");
        assertThat(withSchema("SELECT * FROM other").err()).contains("the schema has no DDL for it");
        assertThat(withSchema("DROP TABLE ods.logs; SELECT * FROM ods.logs").err())
                .contains("there is no table ods.logs\n");
    }

    @Test
    void aServerGetsNeitherASchemaNorAShellScript() throws IOException {
        Files.writeString(folder.resolve("job.sh"), "hive -e 'select 1'");
        try (ServerSocket unanswered = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String url = "jdbc:hive2://127.0.0.1:" + unanswered.getLocalPort();
            assertThat(Invocation.of(folder, "run", "-u", url, "-e", "select 1", "--schema", "ddl")
                            .err())
                    .contains("cannot go with -u");
            assertThat(Invocation.of(folder, "run", "-u", url, "-f", "job.sh").err())
                    .contains("is a shell script");
        }
    }

    private Invocation withSchema(String script) {
        return Invocation.of(
                folder, "run", "--schema", "ddl.hql", "-e", script, "--outputformat=tsv2", "--showHeader=false");
    }

    @Test
    void stopsAtAnErrorUnlessForced() {
        String script = "SELECT 1;\nSELECT * FROM missing;\nSELECT 2;";
        Invocation stopped = Invocation.withInput(
                script, folder, "run", "-f", "-", "--outputformat=tsv2", "--showHeader=false", "--silent");
        assertThat(stopped.out()).isEqualTo("1\n");
        assertThat(stopped.err()).matches("<stdin>:2:15: error: .*missing.*\n  SELECT \\* FROM missing;\n {16}\\^\n");
        Invocation forced = Invocation.withInput(
                script, folder, "run", "-f", "-", "--outputformat=tsv2", "--showHeader=false", "--force=true");
        assertThat(forced.out()).isEqualTo("1\n2\n");
        assertThat(List.of(stopped.exitCode(), forced.exitCode())).containsOnly(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run                        | either -f FILE or -e SQL
            run -e x -f x              | either -f FILE or -e SQL
            run -f missing.hql         | no such file
            run -e x --memory lots     | takes a size
            run -e x --memory 10m      | at least 512m
            run -e x --writable=       | need a folder
            """)
    void badOptionsGetAMessage(String command, String message) {
        Invocation run = Invocation.of(folder, command.split(" "));
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(message).hasLineCount(1);
    }
}
