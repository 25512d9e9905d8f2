package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerifyCommandTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeScripts() throws IOException {
        Files.writeString(folder.resolve("schema.hql"), "create table t (城市 string);");
        Files.writeString(folder.resolve("a.hql"), "select count(distinct 城市) n from t;");
    }

    @Test
    void comparesTheSqlOfAShellScript() throws IOException {
        Files.writeString(
                folder.resolve("a.sh"), "#!/bin/bash\nhive -e \"select count(*) n from t where 城市 = '$1'\"\n");
        Files.writeString(
                folder.resolve("b.sh"), "#!/bin/bash\nhive -e \"select count(*) n from t where 城市 >= '$1'\"\n");
        assertThat(Invocation.of(folder, "verify", "a.sh", "b.sh").exitCode()).isEqualTo(1);
        assertThat(Invocation.of(folder, "verify", "a.sh", "a.sh", "--budget", "1s")
                        .exitCode())
                .isZero();
    }

    @Test
    void comparesEachChangedJobWithItsVersionInGit() throws Exception {
        Files.writeString(folder.resolve("b c.hql"), "select 城市 from t;");
        for (String command :
                List.of("init -q", "add .", "-c user.name=t -c user.email=t@example.com commit -q -m first")) {
            List<String> words = List.of(("git " + command).split(" "));
            assertThat(new ProcessBuilder(words)
                            .directory(folder.toFile())
                            .start()
                            .waitFor())
                    .isZero();
        }
        Files.writeString(folder.resolve("a.hql"), "select count(城市) n from (select distinct 城市 from t) d;");
        Files.writeString(folder.resolve("b c.hql"), "select distinct 城市 from t;");
        Files.writeString(folder.resolve("new.hql"), "select 1;");
        Invocation run = Invocation.of(folder, "verify", "--against", "HEAD", ".", "--budget", "1s");
        assertThat(run.out()).containsSubsequence("a.hql\nNo difference found", "b c.hql\nDifferent", "HEAD:");
        assertThat(run.err()).isEqualTo("2 of 4 files changed since HEAD.\n");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(Invocation.of(folder, "verify", "--against", "nowhere", ".").err())
                .contains("no git repository with a commit nowhere");
    }

    @Test
    void showsACounterexampleAndSavesIt() throws IOException {
        Invocation run =
                verify("select count(*) n from (select distinct 城市 from t) d", "--counterexample", "found.hql");
        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("""
                Different: result 1 has other rows on this database.

                default.t
                +------+
                | 城市 |
                +------+
                | NULL |
                +------+

                a.hql    <stdin>
                +---+    +---+
                | n |    | n |
                +---+    +---+
                | 0 |    | 1 |
                +---+    +---+
                """);
        assertThat(Files.readString(folder.resolve("found.hql")))
                .contains("CREATE TEMPORARY TABLE `t` (`城市` string)", "(NULL);");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            select count(城市) n from (select distinct 城市 from t) d => 0 => No difference found on
            select transform(城市) using 'cat' from t => 3 => Undecided: <stdin>:1:1: TRANSFORM is not supported
            select from => 2 => <stdin>:1:8: error: unexpected 'from'
            """)
    void hasAnExitCodeForEachEnd(String second, int exitCode, String message) {
        Invocation run = verify(second, "--budget", "0.3");
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.out() + run.err()).contains(message);
    }

    @Test
    void neverSavesOverAnInput() {
        assertThat(verify("select 1", "--counterexample", "./a.hql").err()).contains("would replace a.hql");
    }

    private Invocation verify(String second, String... options) {
        return Invocation.withInput(
                second,
                folder,
                Stream.concat(Stream.of("verify", "a.hql", "-", "--schema", "schema.hql"), Stream.of(options))
                        .toArray(String[]::new));
    }
}
