package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportOptionTest {
    private static final String QUERY =
            "select site, count(distinct visitor) visitors from web.visits group by site;\n";

    @TempDir
    Path folder;

    @BeforeEach
    void writeScript() throws IOException {
        Files.writeString(folder.resolve("job.hql"), QUERY);
    }

    @Test
    void checkShowsWhatOptimizeWouldDoAndIsOtherwiseTheSame() throws IOException {
        Invocation plain = Invocation.of(folder, "check", "job.hql", "--format", "json");
        Invocation reported = Invocation.of(folder, "check", "job.hql", "--format", "json", "--report", "page.html");

        assertThat(reported.out()).isEqualTo(plain.out());
        assertThat(reported.exitCode()).isEqualTo(plain.exitCode()).isEqualTo(1);
        assertThat(folder.resolve("job.hql")).hasContent(QUERY);
        assertThat(page())
                .contains(
                        "Changes that optimize would make",
                        "deduplicated",
                        "no difference found",
                        "tables are taken to be big",
                        "every row of a group");
    }

    @Test
    void aPlaceThatIsFineIsNoFinding() throws IOException {
        Files.writeString(folder.resolve("job.hql"), "select count(distinct a) from t;");

        Invocation run = Invocation.of(folder, "check", "job.hql", "--target", "hive4", "--report", "page.html");

        assertThat(run.err()).contains("No findings");
        assertThat(page())
                .containsPattern("Findings that remain</dt>\\s*<dd class=\"figure\">0 ")
                .contains("1 place is fine as written");
    }

    @Test
    void aFolderWithABadFileStillGetsItsPageAndAnOldOneIsReplaced() throws IOException {
        Files.write(folder.resolve("chinese.hql"), "select '中文';".getBytes(Charset.forName("GB18030")));
        Files.writeString(folder.resolve("broken.hql"), "select from where;");
        Files.writeString(folder.resolve("fine.hql"), "select 1;");
        Files.writeString(folder.resolve("page.html"), "yesterday");

        assertThat(Invocation.of(folder, "optimize", ".", "--diff", "--report", "page.html")
                        .exitCode())
                .isEqualTo(2);
        assertThat(page())
                .contains(
                        "3 files, and 1 failure", "--encoding GB18030", "syntax-error", "1 file with nothing to report")
                .doesNotContain("yesterday");
    }

    @Test
    void noSecretReachesThePage() throws IOException {
        Files.writeString(folder.resolve("job.hql"), """
                set fs.s3a.secret.key=first-secret; select count(distinct a), sum(b) from t where password = 'second-secret' group by c;
                create table u (a int) tblproperties ('hive.sql.jdbc.url'='jdbc:mysql://third-secret/db' 'token'='fourth-secret');
                set my.password=’fifth-secret’;
                """);

        Invocation.of(folder, "optimize", "job.hql", "--hivevar", "password=sixth-secret", "--report", "page.html");

        assertThat(page())
                .contains("fs.s3a", "hive.sql.jdbc.url", "deduplicated")
                .doesNotContain("-secret");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "check --format=json", "check --format=sarif", "optimize"})
    void noSecretReachesTheTerminalEither(String command) throws IOException {
        Files.writeString(folder.resolve("job.hql"), """
                select a.x from a left join b on a.id = b.id where b.password = 'first-secret';
                create table u (a int) tblproperties ('token' =
                  'second-secret' 'x');
                """);

        Invocation run = Invocation.of(folder, (command + " job.hql").split(" ", -1));

        assertThat(command.equals("optimize") ? run.err() : run.out())
                .contains("b.password = '•••'")
                .doesNotContain("-secret");
    }

    @ParameterizedTest
    @CsvSource({
        "job.hql, it is one of the inputs",
        "link.html, it is one of the inputs",
        "schema.html, it is one of the inputs",
        "other.hql, 'it exists, and only an .html file is replaced'",
        "other-link.html, 'it exists, and only an .html file is replaced'",
        "missing/page.html, its folder does not exist",
        "., it is a folder"
    })
    void refusesBeforeAnyWork(String name, String reason) throws IOException {
        Files.writeString(folder.resolve("schema.html"), "create table t (a int);");
        Files.writeString(folder.resolve("other.hql"), "select 1;");
        Files.createSymbolicLink(folder.resolve("link.html"), folder.resolve("job.hql"));
        Files.createSymbolicLink(folder.resolve("other-link.html"), folder.resolve("other.hql"));

        Invocation run =
                Invocation.of(folder, "optimize", "--write", "job.hql", "--schema=schema.html", "--report", name);

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).isEqualTo("hivetune: cannot write the report to " + name + ": " + reason + "\n");
        assertThat(folder.resolve("job.hql")).hasContent(QUERY);
    }

    private String page() throws IOException {
        return Files.readString(folder.resolve("page.html"));
    }
}
