package dev.hivetune.cli.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.cli.Invocation;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MixedRepositoryTest {
    private static final String TRAP = "select a from t where a not in (1, null);\n";

    @TempDir
    Path folder;

    @Test
    void statementsAreCountedByEngine() throws IOException {
        write(
                "job.sh",
                "spark-sql --conf spark.app.name=a --database web -f /mnt/x/a.sql\nspark-sql -e \"$1\"\nhive -e 'select 1; select 2'\n");
        write("a.sql", TRAP + "select from;");
        write("stream.sql", "create table s (a int) with ('connector' = 'kafka');\ninsert into t select a from s;");

        assertThat(Invocation.of(folder, "check", ".").err())
                .contains(
                        "Statements: 0 read and 2 not read for Flink; 2 read for Hive; 1 read and 2 not read for Spark.\n");
        assertThat(Invocation.of(folder, "check", ".", "--format", "json-summary")
                        .out())
                .containsIgnoringWhitespaces("{\"engine\": \"Spark\", \"read\": 1, \"notRead\": 2}")
                .contains("nullable-not-in", "'connector' marks the file as written for Flink");
    }

    @Test
    void theTeamsFileGivesTargetsToPathsAndNamesItsOwnClients() throws IOException {
        write("hivetune.toml", """
                target = "hive3"
                [targets]
                "new/" = "spark4"
                "new/old_*.sql" = "hive2"
                [clients]
                "run_sql.sh" = "spark-sql -e"
                """);
        write("new/deep/a.sql", "select 1; select 2;");
        write("new/old_b.sql", "select 1;");
        write("job.sh", "sh $BIN/run_sql.sh \"" + TRAP + "\" --conf spark.app.name=a\n");

        Invocation run = Invocation.of(folder, "check", ".");

        assertThat(run.out()).contains("job.sh:1:", "nullable-not-in");
        assertThat(run.err()).contains("Statements: 1 read for Hive; 3 read for Spark.");
        assertThat(Invocation.of(folder, "check", ".", "--target", "hive4").err())
                .contains("Statements: 3 read for Hive; 1 read for Spark.");
    }

    @Test
    void anAliasMustStartAClient() throws IOException {
        write("hivetune.toml", "[clients]\nrun = \"mysql -e\"\n");
        write("a.sql", TRAP);
        assertThat(Invocation.of(folder, "check", "a.sql").err())
                .contains("hivetune.toml:1: 'clients' gives 'mysql -e' for run, which must start with");
    }

    @Test
    void aFileThatBothEnginesRunGetsNothingThatSuitsOnlyOne() throws IOException {
        String script = "set hive.enforce.bucketing=true;\n" + TRAP
                + "select /*+ MAPJOIN(u) */ t.a from t join u on t.a = u.a;\n";
        write("a.sql", script);
        write("job.sh", "hive -f a.sql\n");
        assertThat(Invocation.of(folder, "check", ".").out()).contains("[reducer-settings]", "[ignored-hint]");

        write("other.sh", "spark-sql -f a.sql\n");
        Invocation run = Invocation.of(folder, "optimize", "--write", ".");

        assertThat(run.err()).contains("[nullable-not-in]").doesNotContain("[reducer-settings]");
        assertThat(folder.resolve("a.sql")).hasContent(script);
    }

    @Test
    void aSettingOnTheCommandLineIsReportedWhereItStands() throws IOException {
        write("job.sh", "spark-sql \\\n  --conf \"spark.sql.shuffle.partition=$n\" \\\n  -f a.sql\n");
        assertThat(Invocation.of(folder, "check", "job.sh").out())
                .startsWith("job.sh:2:10: warning: there is no setting spark.sql.shuffle.partition,");
    }

    @Test
    void theDdlOfSparksScriptsIsTheSchemaOfTheRest() throws IOException {
        write(
                "job.sh",
                "spark-sql --database web -e 'create table t (a int, day string) using orc partitioned by (day)'\nspark-sql --database web -f a.sql\n");
        write("a.sql", "select a from t;");
        assertThat(Invocation.of(folder, "check", ".").out())
                .contains("nothing filters t on day, so Spark reads all its history");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
        run -f a.sql --target spark3 => the target is Spark 3, but the embedded engine gives Hive's answers
        run -f new/a.sql => the target is Spark 4, but the embedded engine
        run -f new/a.sql -u jdbc:hive2://127.0.0.1:1 => the target is Spark 4, but -u works only with HiveServer2
        tune hinted.sql => the target is Spark, but tune measures on Hive
        verify a.sql hinted.sql --warehouse w => the target is Spark, but the embedded engine
        generate dedup t --key a --target spark4 => the target is Spark 4, but generate writes Hive's settings
        """)
    void whatOnlyHiveCanAnswerIsRefused(String command, String message) throws IOException {
        write("hivetune.toml", "[targets]\nnew = \"spark4\"\n");
        write("a.sql", "select 1;");
        write("new/a.sql", "select 1;");
        write("hinted.sql", "select /*+ REPARTITION(2) */ 1;");

        Invocation run = Invocation.of(folder, command.split(" ", -1));

        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void theLibrarysEngineRefusesSparkToo() {
        assertThatThrownBy(() -> LocalEngine.open(EngineOptions.in(folder).withSettings(Settings.of(Target.SPARK3))))
                .hasMessageContaining("gives Hive's answers");
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
