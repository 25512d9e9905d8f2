package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every secret here has the word otter in it, and stands beside something that hivetune speaks of. */
class NoSecretInOutputTest {
    private static final String SLOW = "select k, count(distinct v) from t group by k";

    private static final String SQL = """
            set vendor.x=otter; SLOW;
            SLOW; set vendor.conn=Endpoint=a;Shared=otter;
            SLOW; -- as etl with Otter77x
            select k, count(distinct aes_decrypt(v, unhex('otter'))) from t group by k;
            select k, count(distinct v) from t where sig = '4f0otter9c1' group by k;
            select a.x from a left join b on a.id = b.id where unmask(b.v, 'otter') = b.w and b.x = md5('otter');
            select a.x from a left join b on a.id = b.id
              where b.a_rather_long_name_of_a_column_that_pushes_the_value_to_the_cut = 'OTTER0123456789';
            create table u (a int) with serdeproperties ('x' = 'otter');
            create table u (a int) tblproperties ('x' 'Otter4Ever');
            create table u (a int) location 'oss://id:ot/ter@otter/x' stored;
            load data inpath s3a://id:otter@bucket/x into table u;
            select ‘a’, aes_encrypt(a, ‘otter’) from t;
            select 1 from t
            set vendor.y=otter;
            export KEY=otter;
            create table u (a int comment 'x) tblproperties ('x'='otter');
            """.replace("SLOW", SLOW);

    private static final String SHELL = """
            #!/bin/sh
            sshpass -potter true && hive -e "SLOW"
            KEY=otter beeline -u 'jdbc:hive2://h/;x=otter' -e "SLOW" 2>&1 | notify otter
            hive --hiveconf vendor.x=otter -e "set vendor.y=otter; SLOW" # otter
            hive -d x=otter -e $unknown
            hive -e "select a from t $(fetch --as otter) where b"
            hive -e "select a.x from a left join b on a.id = b.id where b.x = '${KEY:-otter}'"
            phrase="an otter swims"
            hive -e "select a.x from a left join b on a.id = b.id where b.x = aes_decrypt(b.y, '$phrase')"
            beeline -p otter <<END
            SLOW;
            END
            """.replace("SLOW", SLOW);

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"check", "check --format=json", "check --format=sarif", "optimize --write"})
    void findingsAndChanges(String command) throws IOException {
        Files.writeString(folder.resolve("job.hql"), SQL);
        Files.writeString(folder.resolve("job.sh"), SHELL);

        for (String file : List.of("job.hql", "job.sh")) {
            Invocation run = Invocation.of(folder, (command + " " + file + " --report page.html").split(" ", -1));

            assertThat(run.out() + run.err()).contains("distinct-bottleneck").doesNotContainIgnoringCase("otter");
            assertThat(Files.readString(folder.resolve("page.html")))
                    .contains("deduplicated")
                    .doesNotContainIgnoringCase("otter");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select a from t where token = 'otters' => select a from t where token <> 'otters'",
                "select a from t where b = '${key}' => select a from t where b > '${key}'",
                "select a from t where md5(b) = md5('otter') or a > 1 => select a from t where a > 1",
                "select unmask(a, 'otter') from t => select unmask(b, 'otter') from t"
            })
    void verdicts(String pair) throws IOException {
        Files.writeString(folder.resolve("a.hql"), pair.substring(0, pair.indexOf("=>")));
        Files.writeString(folder.resolve("b.hql"), pair.substring(pair.indexOf("=>") + 2));

        Invocation run =
                Invocation.of(folder, "verify", "a.hql", "b.hql", "--hivevar", "key=9otter41x", "--budget", "2s");

        assertThat(run.out()).isNotEmpty().doesNotContainIgnoringCase("otter");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set vendor.x=otter;\nSLOW;\n",
                "SLOW;\nset vendor.x=otter;\nselect 1;\n",
                "use a;\nuse b;\nSLOW;\n\n-- log in with Otter77x\nSLOW;\nset vendor.x=otter;\nSLOW;",
                "use a;\r\nset vendor.x=otter;\r\nSLOW;\r\nset vendor.y=otter;",
                "#!/bin/sh\nKEY=otter\nhive -e \"SLOW\"\nupload otter\n",
                "#!/bin/sh\nbeeline -p otter <<END\nSLOW;\nEND\nupload otter\n"
            })
    void aPatchHasNoSecretInItsContextAndStillApplies(String text) throws Exception {
        String script = text.replace("SLOW", SLOW);
        Path file = Files.writeString(folder.resolve("job"), script);
        String patch = Invocation.of(folder, "optimize", "job", "--diff").out();
        String optimized = Invocation.of(folder, "optimize", "job").out();
        Files.writeString(folder.resolve("job.patch"), patch);

        assertThat(patch).contains("deduplicated").doesNotContainIgnoringCase("otter");
        for (String tool : List.of("git apply job.patch", "patch -p1 --binary -i job.patch")) {
            Files.writeString(file, script);
            Process applying = new ProcessBuilder(tool.split(" ", -1))
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .start();
            String said = new String(applying.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

            assertThat(applying.waitFor()).as(said).isZero();
            assertThat(Files.readString(file)).as(tool).isEqualTo(optimized);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"generate rename-column u a b --schema bad.hql", "generate dedup --query bad.hql"})
    void aGeneratorsSyntaxError(String command) throws IOException {
        Files.writeString(folder.resolve("bad.hql"), "select aes_decrypt(a 'Otter4Ever') from t;");

        Invocation run = Invocation.of(folder, command.split(" ", -1));

        assertThat(run.err()).contains("bad.hql:1:").doesNotContainIgnoringCase("otter");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "dot", "openlineage"})
    void aTemplateInATablesName(String format) throws IOException {
        Files.writeString(folder.resolve("a.hql"), """
                insert into {{ conn(password='otter1') }}.t select a from {{ ref('orders') }}.u;
                insert into {{ conn(password='otter2') }}.t select a from w;
                """);

        Invocation run = Invocation.of(folder, "lineage", ".", "--columns", "--format", format);

        assertThat(run.out()).contains("ref('orders')").doesNotContain("otter");
        assertThat(Pattern.compile("•••\\w++")
                        .matcher(run.out())
                        .results()
                        .map(MatchResult::group)
                        .distinct())
                .as("two tables")
                .hasSize(2);
    }

    @Test
    void aTemplateInTheGraphOfAPage() throws IOException {
        Files.writeString(folder.resolve("a.hql"), "insert into {{ conn(password='otter1') }}.t select a from u;");
        Files.writeString(folder.resolve("b.hql"), "insert into u select a from w;");

        Invocation.of(folder, "check", ".", "--report", "page.html");

        assertThat(folder.resolve("page.html")).content().contains("data-graph").doesNotContain("otter");
    }

    @Test
    void aRewriteOfALineWithASecretStaysOutOfThePatch() throws IOException {
        Files.writeString(folder.resolve("a.sh"), "beeline -p otter -e '%1$s'\nhive -e '%1$s'\n".formatted(SLOW));

        Invocation run = Invocation.of(folder, "optimize", "a.sh", "--diff");

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).contains("-hive -e", "deduplicated").doesNotContain("otter");
        assertThat(run.err()).contains("a.sh:1:32: left alone: a patch would show", "--write");
    }

    @Test
    void soDoesAFileWhoseSpellingIsRepairedOnSuchALine() throws IOException {
        Files.writeString(folder.resolve("a.hql"), "\nselect aes_encrypt(a，'otter') from t;\n");
        Files.writeString(folder.resolve("b.hql"), SLOW + ";\n");

        Invocation run = Invocation.of(folder, "optimize", ".", "--diff");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.out()).contains("b.hql").doesNotContain("a.hql", "otter");
        assertThat(run.err()).contains("a.hql:2:1: this file is left out", "--write");
    }
}
