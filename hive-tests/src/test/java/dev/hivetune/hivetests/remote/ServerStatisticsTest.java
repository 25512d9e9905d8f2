package dev.hivetune.hivetests.remote;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.Snapshot;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.hivetests.HiveServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class ServerStatisticsTest {
    private static final String DATABASE = "remote_statistics";
    private static final TableName VISITS = new TableName(DATABASE, "visits");
    private static final String ROWS = "home,ann\nhome,\\N\nhome,\\N\n首页,bob\n";
    private static final String TABLES = """
            CREATE DATABASE remote_statistics;
            USE remote_statistics;
            CREATE EXTERNAL TABLE visits (site STRING, `user` STRING) PARTITIONED BY (day STRING)
              ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
            ALTER TABLE visits ADD PARTITION (day = '1') LOCATION 'file:${here}/first'
              PARTITION (day = 'a/北') LOCATION 'file:${here}/second';
            CREATE TABLE sites (site STRING, tags ARRAY<STRING>);
            CREATE VIEW lucky AS SELECT site, rand() AS luck FROM sites;
            """;

    @TempDir
    static Path temporary;

    @BeforeAll
    static void makeTheTables() {
        OnEachServer.run(temporary, (server, folder) -> {
            for (String day : List.of("first", "second")) {
                Files.writeString(Files.createDirectory(folder.resolve(day)).resolve("rows"), ROWS);
            }
            Command.run(folder, "run", "-u", server.url(), "--hivevar", "here=" + folder, "-e", TABLES)
                    .succeeded();
        });
    }

    @Test
    void attachedFilesHaveASizeAndNoCountOfRows() {
        OnEachServer.run(temporary, (server, folder) -> {
            Snapshot statistics = stats(server, folder);

            assertThat(statistics.server().orElseThrow().target().name()).isEqualTo(server.name());
            assertThat(statistics.database()).isEqualTo(DATABASE);
            assertThat(statistics.tables())
                    .extracting(table -> table.name().name())
                    .containsExactly("sites", "visits");
            assertThat(statistics.table(VISITS).orElseThrow())
                    .isEqualTo(new TableStatistics(
                            VISITS,
                            "text",
                            uncounted(2, 72),
                            List.of(string("site"), string("user")),
                            List.of(string("day")),
                            List.of(
                                    new TableStatistics.Partition(List.of("1"), uncounted(1, 36)),
                                    new TableStatistics.Partition(List.of("a/北"), uncounted(1, 36)))));
        });
    }

    @Test
    void recordedFiguresHoldUntilAFileArrivesBehindHivesBack() {
        TableName logs = new TableName("remote_stale", "logs");
        OnEachServer.run(temporary, (server, folder) -> {
            Path files = Files.createDirectory(folder.resolve("logs"));
            Files.writeString(files.resolve("first"), ROWS);
            Command.run(folder, "run", "-u", server.url(), "--hivevar", "files=" + files, "-e", """
                            CREATE DATABASE remote_stale;
                            CREATE EXTERNAL TABLE remote_stale.logs (site STRING, visitor STRING)
                              ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '${files}';
                            ANALYZE TABLE remote_stale.logs COMPUTE STATISTICS;
                            ANALYZE TABLE remote_stale.logs COMPUTE STATISTICS FOR COLUMNS visitor""")
                    .succeeded();

            Snapshot current = stats(server, folder, logs.toString());
            assertThat(current.table(logs).orElseThrow().size())
                    .isEqualTo(uncounted(1, 36).withRows(4));
            assertThat(current.values(logs, "site")).isEmpty();
            ColumnValues visitors = current.values(logs, "visitor").orElseThrow();
            assertThat(visitors.nullShare()).isEqualTo(0.5);
            assertThat(visitors.largestGroupShare())
                    .as("heavy keys are unknown")
                    .isEqualTo(1);

            Files.writeString(files.resolve("second"), ROWS);

            Snapshot stale = stats(server, folder, logs.toString());
            assertThat(stale.table(logs).orElseThrow().size()).isEqualTo(uncounted(2, 72));
            assertThat(stale.values(logs, "visitor")).isEmpty();
        });
    }

    @Test
    void aScanFindsWhatOneOfAWarehouseFinds() {
        OnEachServer.run(temporary, (server, folder) -> {
            Command.run(folder, "run", "--hivevar", "here=" + folder, "-e", TABLES)
                    .succeeded();
            Command embedded = Command.run(folder, "stats", VISITS.toString(), "--scan", "--key-values");

            Snapshot scanned = stats(server, folder, "visits", "--scan", "--key-values");

            assertThat(scanned.tables())
                    .isEqualTo(StatisticsFile.parse(embedded.out()).tables());
            assertThat(scanned.values(VISITS, "user").orElseThrow().nullShare()).isEqualTo(0.5);
        });
    }

    @Test
    void optimizeCheckAndGenerateOnlyRead() {
        OnEachServer.run(temporary, (server, folder) -> {
            Files.writeString(folder.resolve("job.hql"), """
                    SET hive.auto.convert.join=false;
                    SELECT `user`, tags FROM visits v JOIN sites s ON v.site = s.site;
                    INSERT OVERWRITE TABLE sites SELECT site, array('a') FROM lucky;
                    DROP TABLE ${scratch};
                    SELECT * FROM not_yet;
                    """);
            try (Gateway gateway = new Gateway(server.port())) {
                Function<String, Command> run = line ->
                        Command.run(folder, (line + " -n ann -w password -u " + gateway.url(DATABASE)).split(" ", -1));

                assertThat(run.apply("check job.hql").out()).contains("[unpruned-scan]", "[shuffled-small-table]");
                assertThat(run.apply("optimize job.hql").succeeded().out()).contains("hive.auto.convert.join=true");
                assertThat(run.apply("generate rename-column visits user visitor")
                                .succeeded()
                                .out())
                        .contains("ALTER TABLE `visits` CHANGE COLUMN `user` `visitor` string CASCADE;");
                assertThat(run.apply("generate dedup lucky --key site")
                                .succeeded()
                                .out())
                        .contains("min(`luck`)");
                assertThat(run.apply("generate dedup visits --where day>0 --into remote_statistics.visits"
                                        + " --partition day=1")
                                .err())
                        .contains("from itself");

                assertThat(gateway.calls())
                        .filteredOn(call -> call.contains(" "))
                        .isNotEmpty()
                        .allMatch(statement -> statement.matches("(SHOW|DESCRIBE|SET) .*"));
            }
        });
    }

    @Test
    void aRenameHeedsTheFormatOfOldPartitions() {
        OnEachServer.run(temporary, (server, folder) -> {
            Command.run(folder, "run", "-u", server.url(), "-e", """
                            CREATE DATABASE remote_formats;
                            USE remote_formats;
                            CREATE TABLE events (kind STRING) PARTITIONED BY (day STRING) STORED AS AVRO;
                            ALTER TABLE events ADD PARTITION (day = '1');
                            ALTER TABLE events SET FILEFORMAT TEXTFILE""").succeeded();

            Command rename = Command.run(
                    folder, "generate", "rename-column", "remote_formats.events", "kind", "sort", "-u", server.url());

            assertThat(rename.exitCode()).isEqualTo(2);
            assertThat(rename.err()).contains("cannot rename kind", "Avro");
        });
    }

    private static Snapshot stats(HiveServer server, Path folder, String... arguments) {
        String url = server.url().replace("/default", "/" + DATABASE);
        return StatisticsFile.parse(Command.run(
                        folder,
                        Stream.concat(Stream.of("stats", "-u", url), Stream.of(arguments))
                                .toArray(String[]::new))
                .succeeded()
                .out());
    }

    private static TableStatistics.Size uncounted(long files, long bytes) {
        return new TableStatistics.Size(OptionalLong.of(files), OptionalLong.of(bytes), OptionalLong.empty());
    }

    private static TableStatistics.Attribute string(String name) {
        return new TableStatistics.Attribute(name, "string", Optional.empty());
    }
}
