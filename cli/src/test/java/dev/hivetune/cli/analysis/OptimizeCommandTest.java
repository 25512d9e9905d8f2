package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptimizeCommandTest {
    private static final String SLOW = "-- 访客\nselect site, count(distinct visitor)\nfrom visits\ngroup by site;\n";

    @TempDir
    Path folder;

    @Test
    void aRepairOfPunctuationIsOneLineWithoutAGain() {
        assertThat(Invocation.withInput("select a，b from t;", folder, "optimize", "-")
                        .err())
                .startsWith("<stdin>:1:9: fixed: ")
                .doesNotContain("gain:");
    }

    @Test
    void printsTheScriptOnStdoutAndTheReasonsOnStderr() throws IOException {
        write("a.hql", SLOW + "select count(distinct ip) from visits;\n");
        Invocation run = Invocation.of(folder, "optimize", "a.hql");
        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .startsWith("-- 访客\nselect site, count(visitor)\n")
                .endsWith("select count(distinct ip) from visits;\n");
        assertThat(run.err())
                .contains(
                        "a.hql:2:14: rewritten with strategy dedup-first",
                        "why:",
                        "gain:",
                        "checked:",
                        "a.hql:5:8: left alone: Hive 4");
    }

    @Test
    void keepsABrokenStatementShowsWhereAndGoesOn() {
        String broken = "select '名字', from t;\n";
        Invocation run = Invocation.withInput(broken + SLOW, folder, "optimize", "-");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.out()).isEqualTo(broken + optimized(SLOW));
        assertThat(run.err()).startsWith("""
                <stdin>:1:14: error: unexpected 'from'; remove the comma before it [syntax-error]
                  select '名字', from t;
                                 ^
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain.hql", "with space.hql", "sub/\"quoted\".hql", "./dot.hql"})
    void gitAppliesTheDiff(String name) throws Exception {
        for (String script : List.of(
                SLOW, SLOW.strip(), SLOW.replace("\n", "\r\n"), "\uFEFF" + SLOW + "\n".repeat(9) + SLOW + "-- end")) {
            Path file = write(name, script);
            Path patch = Files.write(
                    folder.resolve("change.patch"),
                    Invocation.of(folder, "optimize", "--diff", name).outBytes().toByteArray());
            Process git = new ProcessBuilder(
                            "git", "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", patch.toString())
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .isEmpty();
            assertThat(git.waitFor()).isZero();
            assertThat(Files.readString(file)).isEqualTo(optimized(script)).isNotEqualTo(script);
        }
    }

    @Test
    void aDiffOfFilesElsewhereNamesThemFromTheirRepository() throws IOException {
        write("repository/jobs/a.hql", SLOW);
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        assertThat(Invocation.of(elsewhere, "optimize", "--diff", "../repository")
                        .out())
                .startsWith("--- a/a.hql\n");
        Files.createDirectory(folder.resolve("repository/.git"));
        assertThat(Invocation.of(elsewhere, "optimize", "--diff", "../repository")
                        .out())
                .startsWith("--- a/jobs/a.hql\n");
    }

    @Test
    void writeSwapsInANewFileWithTheSamePermissions() throws IOException {
        Path file = write("jobs/a.hql", SLOW);
        Path untouched = write("jobs/b.hql", "select 1;");
        Object untouchedKey = Files.getAttribute(untouched, "fileKey");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-x---"));
        try (InputStream openedBefore = Files.newInputStream(file)) {
            assertThat(Invocation.of(folder, "optimize", "--write", "jobs").out())
                    .isEmpty();
            assertThat(openedBefore)
                    .as("a reader of the old file sees all of it")
                    .hasBinaryContent(SLOW.getBytes(StandardCharsets.UTF_8));
        }
        assertThat(Files.readString(file)).isEqualTo(optimized(SLOW));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rwxr-x---");
        assertThat(Files.getAttribute(untouched, "fileKey")).isEqualTo(untouchedKey);
        assertThat(folder.resolve("jobs").toFile().list()).containsExactlyInAnyOrder("a.hql", "b.hql");
    }

    @Test
    void writeKeepsASymbolicLink() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link.hql"), write("real.hql", SLOW));
        Invocation.of(folder, "optimize", "--write", "link.hql");
        assertThat(link).isSymbolicLink();
        assertThat(Files.readString(folder.resolve("real.hql"))).isEqualTo(optimized(SLOW));
    }

    @Test
    void otherEncodingsAreRefusedUntilNamedAndThenKept() throws IOException {
        Charset chinese = Charset.forName("GB18030");
        Path file = Files.writeString(folder.resolve("a.hql"), SLOW, chinese);
        write("b.hql", SLOW);
        Invocation refused = Invocation.of(folder, "optimize", "--write", "a.hql", "b.hql");
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err())
                .contains("a.hql:1:4: these bytes are not UTF-8", "--encoding GB18030", "b.hql:2:14: rewritten");
        assertThat(Files.readString(file, chinese)).isEqualTo(SLOW);

        assertThat(Invocation.of(folder, "optimize", "--write", "--encoding", "GB18030", "a.hql")
                        .exitCode())
                .isZero();
        assertThat(Files.readString(file, chinese)).isEqualTo(optimized(SLOW));
    }

    @Test
    void teamDefaultsApplyBelowTheirFolderUnlessOverridden() throws IOException {
        write(
                "hivetune.toml",
                "target = \"hive2\"\nschema = \"ddl\"\n[strategy]\ndistinct-bottleneck = \"union-all\"\n");
        write("ddl/visits.sql", "create table visits (a int, b int);");
        Path jobs = write(
                        "jobs/a.hql",
                        "select count(distinct a), count(distinct b) from visits;\nselect count(distinct c) from visits;")
                .getParent();
        assertThat(Invocation.of(jobs, "optimize", "a.hql").err())
                .contains("with strategy union-all", "there is no column c");
        assertThat(Invocation.of(jobs, "optimize", "a.hql", "--strategy", "distinct-bottleneck=hybrid")
                        .err())
                .contains("with strategy hybrid");

        write("hivetune.toml", "\nurl = \"jdbc:hive2://localhost\"\n");
        assertThat(Invocation.of(jobs, "optimize", "a.hql").err())
                .contains("hivetune.toml:2: 'url' is not allowed here");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            missing.hql => cannot read missing.hql: no such file
            a.hql b.hql => give --diff or --write
            --write - => standard input cannot be replaced
            --write --diff a.hql => not both
            a.hql --target hive9 => the targets are: hive4, hive3, hive2
            a.hql --only nope => there is no rule
            a.hql --strategy distinct-bottleneck=nope => its strategies are: filter-clause, dedup-first, flags, grouping-sets, union-all, hybrid, more-sets
            a.hql --encoding nope => there is no encoding 'nope'
            a.hql --schema nope => cannot read nope
            a.hql --nope => Unknown option
            """)
    void saysWhatIsWrongWithACommandLine(String arguments, String message) throws IOException {
        write("a.hql", SLOW);
        Invocation run = Invocation.of(folder, ("optimize " + arguments).split(" "));
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message);
    }

    private String optimized(String script) {
        return Invocation.withInput(script, folder, "optimize", "-").out();
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
