package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShellScriptsTest {
    private static final String SLOW = "select k, count(distinct a) from t group by k;";

    @TempDir
    Path folder;

    @Test
    void writesARewriteBackWithTheShellsEscapes() throws Exception {
        String script = """
                #!/bin/bash
                APP=shop
                sql="
                select \\`order\\`, count(distinct get_json_object(body, '$.a')) as \\`访客\\`
                from "$APP".visits
                where day = '$1' and page != \\"\\\\\\\\d\\" and site = '\\${site}'
                group by \\`order\\`;
                "
                echo "$sql" >&2
                hive -e "$sql"
                """;
        Path file = Files.writeString(folder.resolve("my job.sh"), script);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
        String before = givenToHive(file);

        Invocation run = Invocation.of(folder, "optimize", "--write", ".");

        assertThat(run.err()).contains("my job.sh:4:19: rewritten with strategy dedup-first");
        assertThat(file)
                .isExecutable()
                .content()
                .startsWith("#!/bin/bash\nAPP=shop\n")
                .contains("'$1'", "$APP");
        assertThat(givenToHive(file))
                .isNotEqualTo(before)
                .isEqualTo(Invocation.withInput(before, folder, "optimize", "-").out());
    }

    @Test
    void textThatTwoCallsShareIsReportedAndRewrittenOnce() {
        String script = "#!/bin/sh\na='" + SLOW + "'\nb='select 1;'\nhive -e \"$a\"\nhive -e \"$b$a\"\n";
        Invocation run = Invocation.withInput(script, folder, "optimize", "-");
        assertThat(run.err()).startsWith("<stdin>:2:14: rewritten").contains("\n1 change.\n");
        assertThat(run.out()).doesNotContain("count(distinct");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            mysql -e "$a" => line 4 uses this text too
            hive -e "explain $a" => also reaches Hive in another way
            hive -e "$(date) `x` $a" => also reaches Hive in another way
            """)
    void textThatIsAlsoUsedInAnotherWayStays(String other, String reason) {
        String script = "#!/bin/sh\na='" + SLOW + "'\nhive -e \"$a\"\n" + other + "\n";
        Invocation run = Invocation.withInput(script, folder, "optimize", "-");
        assertThat(run.out()).isEqualTo(script);
        assertThat(run.err()).contains("<stdin>:2:14: left alone: ", reason);
    }

    @Test
    void whatCannotBeFollowedIsANoteAndNoFinding() throws IOException {
        Files.writeString(folder.resolve("a.sh"), """
                for t in a b; do sql="$sql drop table $t;"; done
                hive -e "$sql"
                hive -e "select 1 from t where a = 1 $more"
                # hivetune: ignore unread-sql
                hive -e "$1"
                """);
        Invocation run = Invocation.of(folder, "check", "a.sh");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .contains(
                        "a.sh:2:10: note: this SQL cannot be followed: $sql is built up in a loop",
                        "a.sh:3:38: note: this SQL cannot be followed: $more is not set in this file");
        assertThat(run.err())
                .isEqualTo(
                        "Statements: 0 read and 3 not read for Hive.\nNo findings.\nSQL in 2 places could not be read, and was not checked.\n");
    }

    @Test
    void ddlInAWrapperIsTheSchemaOfTheRest() throws IOException {
        Files.writeString(folder.resolve("ddl.sh"), """
                DB=ods
                beeline <<END
                create table $DB.logs (a int) partitioned by (day string);
                END
                """);
        Files.writeString(folder.resolve("job.sh"), "hive --database ods -e 'select a from logs where a > 1'");
        for (String arguments : List.of("check .", "check job.sh --schema ddl.sh")) {
            assertThat(Invocation.of(folder, arguments.split(" ")).out()).contains("job.sh:1:39: ", "[unpruned-scan]");
        }
    }

    @Test
    void aScanThatSeveralWrappersRepeatIsPlacedInEach() throws IOException {
        for (String name : List.of("a.sh", "b.sh", "c.sh")) {
            Files.writeString(
                    folder.resolve(name), "DB=ods\nhive -e \"select a from $DB.clicks where action = 'buy'\"");
        }
        assertThat(Invocation.of(folder, "check", "c.sh", "a.sh", "b.sh").out())
                .startsWith("a.sh:2:24: ")
                .contains("also scanned at b.sh:2:24, c.sh:2:24;");
    }

    @Test
    void commentsOfTheShellAndOfSqlSuppress() {
        String script = """
                #!/bin/sh
                # hivetune: ignore distinct-bottleneck
                a="
                SLOW"
                b="SLOW"
                c="SLOW -- hivetune: ignore"
                hive -e "$a"; hive -e "$c"
                hive -e "$b" # hivetune: ignore
                hive -e "SLOW"
                """.replace("SLOW", SLOW);
        assertThat(Invocation.withInput(script, folder, "check", "-").out()).matches("<stdin>:9:20: .*\n.*\n.*\n");
    }

    @Test
    void fixEscapesTheQuotesThatItStraightens() {
        String script = "\uFEFF#!/bin/sh\r\nhive -e \"select “$a”，1\"\r\nhive -e 'select ‘b’'\r\n";
        assertThat(Invocation.withInput(script, folder, "check", "--fix", "-").out())
                .isEqualTo("\uFEFF#!/bin/sh\r\nhive -e \"select \\\"$a\\\",1\"\r\nhive -e 'select '\\''b'\\'''\r\n");
    }

    @Test
    void noCommentIsAddedWhereItWouldCutTheScriptShort() {
        String call = " -e '" + SLOW.replace("k", "k, j") + "'";
        assertThat(Invocation.withInput("#!/bin/sh\nhive" + call, folder, "optimize", "-")
                        .out())
                .contains("--");
        assertThat(Invocation.withInput("#!/bin/sh\nbeeline" + call, folder, "optimize", "-")
                        .out())
                .contains("count(a)")
                .doesNotContain("--");
    }

    @Test
    void aScriptPastALimitIsAnError() {
        Invocation run = Invocation.withInput("#!/bin/sh\nhive " + "$(".repeat(300), folder, "check", "-");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.out()).startsWith("<stdin>:2:406: error: more than 200 levels of nesting in a shell script");
    }

    @Test
    void aTextThatTwoClientsGetMustSuitBoth() {
        String script = "#!/bin/sh\na='" + SLOW.replace("k", "k, j") + "'\nhive -e \"$a\"\nbeeline -e \"$a\"";
        assertThat(Invocation.withInput(script, folder, "optimize", "-").out()).doesNotContain("--");
    }

    @Test
    void aFindingDoesNotShowThePasswordOnItsLine() {
        String script = "#!/bin/sh\nbeeline -n me -p hunter22 -e '" + SLOW + "'";
        assertThat(Invocation.withInput(script, folder, "check", "-").out())
                .endsWith("]\n  " + SLOW + "\n" + " ".repeat(12) + "^\n");
    }

    private String givenToHive(Path script) throws Exception {
        Process bash = new ProcessBuilder(
                        "bash", "-c", "hive() { printf %s \"$2\"; }; source \"$0\" 2020-01-31", script.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String printed = new String(bash.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(bash.waitFor()).isZero();
        return printed;
    }
}
