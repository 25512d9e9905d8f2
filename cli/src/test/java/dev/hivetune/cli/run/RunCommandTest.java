package dev.hivetune.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import java.io.IOException;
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
