package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import dev.hivetune.cli.Invocation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderRunTest {
    private static final String SLOW = "select k, count(distinct a) from t group by k;\n";
    private static final String DDL = "create table logs (a int) partitioned by (day string);\n";
    private static final String SCAN = "select a from logs where a > 1;\n";

    @TempDir
    Path folder;

    @Test
    void findsWhatGitDoesNotIgnore() throws Exception {
        write(".gitignore", "\uFEFF/top.hql\r\nbuild/\r\n*.tmp.sql\r\n**/old/*\r\n!**/old/keep.q\r\n");
        write("jobs/.gitignore", "!b.tmp.sql\n/local.hql\n");
        for (String name : List.of(
                "top.hql",
                "jobs/top.hql",
                "jobs/build/a.hql",
                "jobs/a.tmp.sql",
                "jobs/b.tmp.sql",
                "jobs/local.hql",
                "jobs/x/local.hql",
                "jobs/old/gone.q",
                "jobs/old/keep.q",
                "jobs/my jobs/A.HQL",
                "jobs/mine.sql")) {
            write(name, SLOW);
        }
        git("init", "--quiet");
        write(".git/info/exclude", "mine.sql\n");
        write(".git/hooks/a.hql", SLOW);
        List<String> kept = git("ls-files", "--others", "--exclude-standard")
                .filter(name -> !name.endsWith(".gitignore"))
                .toList();

        assertThat(kept).hasSize(5);
        assertThat(files(folder, "jobs")).isEqualTo(kept);
        assertThat(files(folder, "."))
                .map(name -> name.substring("./".length()))
                .isEqualTo(kept);
        assertThat(files(folder.resolve("jobs"), "old")).containsExactly("old/keep.q");
        assertThat(files(folder, "jobs/build", "top.hql")).containsExactly("jobs/build/a.hql", "top.hql");
    }

    @Test
    void aTrackedFileIsNeverIgnored() throws Exception {
        write(".gitignore", "tmp*\n");
        for (String name : List.of("tmp_a.hql", "tmp_b.hql", "tmp/x y/c.hql", "tmp/x y/d.hql", "tmp-e/f.hql")) {
            write(name, SLOW);
        }
        git("init", "--quiet");
        git("add", "--force", ".gitignore", "tmp_a.hql", "tmp/*/c.hql");
        git("-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "--quiet", "-m", "start");

        assertThat(files(folder, ".")).containsExactly("./tmp/x y/c.hql", "./tmp_a.hql");
        git("worktree", "add", "--quiet", "linked");
        assertThat(files(folder, "linked")).containsExactly("linked/tmp/x y/c.hql", "linked/tmp_a.hql");
        git("update-index", "--index-version", "4");
        assertThat(files(folder, ".", "--exclude", "tmp/", "--exclude", "linked"))
                .containsExactly("./tmp_a.hql");
        write(".git/index", "damaged");
        assertThat(Invocation.of(folder, "check", ".").err()).contains("cannot read git's index");
    }

    @Test
    void excludesWhatTheTeamOrTheCommandLineNames() throws IOException {
        write("hivetune.toml", "exclude = ['/jobs/trino', '*.pg.sql']");
        for (String name : List.of("jobs/trino/a.sql", "jobs/b.pg.sql", "jobs/c.hql")) {
            write(name, SLOW);
        }
        assertThat(files(folder.resolve("jobs"), ".")).containsExactly("./c.hql");
        assertThat(files(folder, "jobs", "--exclude", "*.hql")).containsExactly("jobs/b.pg.sql", "jobs/trino/a.sql");
    }

    @Test
    void aFileInAnotherDialectDoesNotBuryTheRest() throws IOException {
        write("a.sql", "selec t;\n".repeat(30) + SLOW);
        write("b.sql", SLOW);
        assertThat(Invocation.of(folder, "check", ".").out())
                .contains("a.sql:5:1: error", "a.sql:31:11: warning", "a.sql: 30 syntax errors in all")
                .doesNotContain("a.sql:6:1");
        assertThat(Invocation.of(folder, "check", "a.sql").out()).contains("a.sql:30:1: error");
        assertThat(files(folder, ".")).hasSize(32);
    }

    @Test
    void aFileWithTheMarkOfAnotherDatabaseAndNoSignOfHiveGetsOneNoteAndStaysAsItIs() throws IOException {
        String mysql = "# export\ncreate table u (id int) ENGINE = InnoDB;\ncreate table logs (a int);\n" + SLOW;
        Path export = write("export.sql", mysql);
        write("scan.sql", SCAN);
        Invocation run = Invocation.of(folder, "check", "--fix", ".");
        assertThat(run.out())
                .startsWith("./export.sql:2:25: note")
                .contains("written for MySQL")
                .doesNotContain("warning", "error");
        assertThat(run.exitCode()).isZero();
        assertThat(Invocation.of(folder, "optimize", "--write", ".").exitCode()).isZero();
        assertThat(export).hasContent(mysql);
        assertThat(Invocation.of(folder, "check", "export.sql").out()).contains("[syntax-error]");
    }

    @Test
    void aFileForTwoDatabasesIsJudgedStatementByStatement() throws IOException {
        String export = "create table u (id int) ENGINE = InnoDB;\nselect count(distinct id) from u;\n";
        Path mixed = write("mixed.sql", export + DDL + SLOW);
        write("scan.sql", SCAN);

        Invocation run = Invocation.of(folder, "check", ".");

        assertThat(run.out())
                .containsSubsequence(
                        "mixed.sql:1:25: note",
                        "mixed.sql:2:1: note",
                        "[distinct-bottleneck]",
                        "scan.sql:1:",
                        "[unpruned-scan]")
                .doesNotContain("error");
        assertThat(run.err()).contains("3 read for Hive; 0 read and 2 not read for MySQL");
        assertThat(Invocation.of(folder, "optimize", "--write", ".").exitCode()).isZero();
        assertThat(mixed).content().startsWith(export).doesNotContain(SLOW);
    }

    @Test
    void notesInADdlFileAreOneErrorAndInASchemaOnlyANote() throws IOException {
        write("ddl.hql", "日志：每天，凌晨\n" + DDL + "\nhadoop fs -ls /\ncreate table u (id int);");
        write("scan.sql", SCAN);

        assertThat(Invocation.of(folder, "check", ".").out())
                .containsOnlyOnce("[syntax-error]")
                .contains("[unpruned-scan]");
        Invocation withSchema = Invocation.of(folder, "check", "scan.sql", "--schema", "ddl.hql");
        assertThat(withSchema.out()).startsWith("ddl.hql:1:1: note").contains("[unpruned-scan]");
        assertThat(withSchema.exitCode()).isEqualTo(1);
    }

    @Test
    void aSlipInHiveQlIsNoMarkOfAnotherDatabase() throws IOException {
        write("habit.sql", DDL + "select a::int from logs;");
        write("quoted.sql", DDL + "select 'engine=x', `auto_increment` -- owner to\n from from logs;");
        write("valid.sql", DDL + "select 1 from u where engine = 'x'; selec 2;");
        write("named.hql", "create table u (id int) engine=InnoDB;");
        assertThat(Invocation.of(folder, "check", ".").err()).contains("4 syntax errors in 4 of 4 files.");
    }

    @Test
    void reportsInTheOrderOfTheNamesAndEndsWithASummary() throws IOException {
        for (int i = 10; i < 40; i++) {
            write("jobs/" + i + ".hql", i == 10 ? SLOW.repeat(50) : i < 38 ? SLOW : i == 38 ? "selec 1" : "select 1");
        }
        assertThat(files(folder, "jobs")).isSorted().hasSize(78);
        assertThat(Invocation.of(folder, "check", "jobs").err()).isEqualTo("""
                Reading 30 files.

                  rewrites  findings  rule
                        77         0  distinct-bottleneck

                Statements: 78 read and 1 not read for Hive.
                77 rewrites and 1 syntax error in 29 of 30 files.
                """);
    }

    @Test
    void oneBadFileStopsNothing() throws IOException {
        Files.write(write("a.hql", ""), new byte[] {'-', '-', (byte) 0xB7, (byte) 0xC3});
        write("b.hql", SLOW);
        Files.createSymbolicLink(folder.resolve("c.hql"), Path.of("b.hql"));
        Files.createSymbolicLink(folder.resolve("loop"), Path.of("."));
        Files.createDirectory(folder.resolve("empty"));

        Invocation run = Invocation.of(folder, "optimize", "--write", "missing.hql", "empty", ".");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err())
                .contains("cannot read missing.hql", "empty holds no", "a.hql:1:3: these bytes are not UTF-8")
                .contains("""
                          changed  findings  fine  rule
                                1         0     0  distinct-bottleneck

                        Statements: 1 read for Hive.
                        1 change in 1 of 3 files; 3 files failed, as said above.
                        """);
        assertThat(folder.resolve("c.hql")).isSymbolicLink().content().contains("count(a)");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, true", "GB18030, false", "GB18030, true", "UTF-16LE, true"})
    void aFileAsWindowsSavesItGetsTheSameChangeAndKeepsItsForm(String encoding, boolean marked) throws IOException {
        String sql = "-- 访客; 每日\nSELECT `站点`,\tCOUNT(DISTINCT a)\nFROM t\nWHERE b <> '誠;'\nGROUP BY `站点`";
        UnaryOperator<String> saved = text -> (marked ? "\uFEFF" : "") + text.replace("\n", "\r\n");
        Charset charset = Charset.forName(encoding);
        Map<String, String> files =
                Map.of("my job.hql", sql, "my job.sh", "#!/bin/sh\nhive <<'END'\n" + sql + "\nEND\n");
        for (Map.Entry<String, String> file : files.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), saved.apply(file.getValue()), charset);
        }

        assertThat(Invocation.of(folder, "optimize", "--write", "--encoding", encoding, ".")
                        .err())
                .contains("2 changes in 2 of 2 files.\n");

        String clean = Invocation.withInput(sql, folder, "optimize", "-").out();
        files.forEach((name, text) -> assertThat(folder.resolve(name))
                .hasBinaryContent(saved.apply(text.replace(sql, clean)).getBytes(charset)));
    }

    @Test
    void ddlAnywhereInTheFolderIsTheSchema() throws IOException {
        write("a/job.hql", SCAN + "select a from copy where a > 1;");
        write("b/copy.sql", "create table copy like logs");
        write("z/ddl.sql", DDL);
        write("z/same.sql", "CREATE TABLE IF NOT EXISTS `LOGS` (A INT COMMENT 'x') PARTITIONED BY (DAY STRING)");
        assertThat(files(folder, ".")).containsExactly("./a/job.hql", "./a/job.hql");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "create table logs (a int, b int) partitioned by (day string)",
                "create table logs as select 1 a",
                "alter table logs add columns (b int)",
                "alter table other rename to logs"
            })
    void anotherDefinitionMakesTheTableOpen(String other) throws IOException {
        write("job.hql", SCAN);
        write("ddl/m.sql", DDL);
        for (String name : List.of("ddl/a.sql", "ddl/z.sql")) {
            Path file = write(name, other);
            assertThat(files(folder, ".")).isEmpty();
            assertThat(files(folder, ".", "--schema", "ddl/m.sql")).containsExactly("./job.hql");
            Files.delete(file);
        }
    }

    @Test
    void twoDefinitionsInTheGivenSchemaMakeTheTableOpenToo() throws IOException {
        write("job.hql", SCAN);
        write("ddl/a.sql", "create table logs (a int)");
        write("ddl/b.sql", DDL);
        assertThat(files(folder, "job.hql", "--schema", "ddl")).isEmpty();
        assertThat(Invocation.of(folder, "check", ".").err()).contains("so their DDL is ignored: default.logs.");
    }

    @Test
    void aScriptsOwnDdlHoldsOnlyFromWhereItStands() throws IOException {
        write("migrate.hql", SCAN + "drop table logs;\n" + DDL);
        write("temporary.hql", "create temporary table logs (a int);");
        write("job.hql", SCAN);
        assertThat(files(folder, ".")).containsExactly("./job.hql");
    }

    @Test
    void viewsThatReadEachOtherAreNoTrouble() throws IOException {
        write("a.hql", "create view a as select * from b;");
        write("b.hql", "create view b as select * from a;");
        write("c.hql", "select * from a;");
        assertThat(Invocation.of(folder, "check", ".").exitCode()).isZero();
    }

    /** The file of each finding. */
    private static List<String> files(Path workingFolder, String... arguments) {
        Invocation run = Invocation.of(
                workingFolder,
                Stream.concat(Stream.of("check", "--format", "json"), Stream.of(arguments))
                        .toArray(String[]::new));
        assertThat(run.err()).doesNotContain("hivetune:");
        return JsonParser.parseString(run.out()).getAsJsonArray().asList().stream()
                .map(entry -> entry.getAsJsonObject().get("file").getAsString())
                .toList();
    }

    private Stream<String> git(String... arguments) throws Exception {
        Process git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(folder.toFile())
                .start();
        String printed = new String(git.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(git.waitFor()).isZero();
        return printed.lines();
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
