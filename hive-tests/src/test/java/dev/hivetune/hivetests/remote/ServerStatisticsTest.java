package dev.hivetune.hivetests.remote;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.catalog.statistics.StatisticsSnapshot;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.hivetests.HiveSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
            StatisticsSnapshot statistics = stats(server, folder);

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
    void partitionsInAnotherDatabaseThanTheUrlsHaveSizesToo() {
        OnEachServer.run(temporary, (server, folder) -> {
            Command stats = Command.run(folder, "stats", "-u", server.url(), VISITS.toString());

            assertThat(StatisticsFile.parse(stats.succeeded().out())
                            .table(VISITS)
                            .orElseThrow()
                            .partitions())
                    .extracting(TableStatistics.Partition::size)
                    .containsExactly(uncounted(1, 36), uncounted(1, 36));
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

            StatisticsSnapshot current = stats(server, folder, logs.toString());
            assertThat(current.table(logs).orElseThrow().size())
                    .isEqualTo(uncounted(1, 36).withRows(4));
            assertThat(current.values(logs, "site")).isEmpty();
            ColumnValues visitors = current.values(logs, "visitor").orElseThrow();
            assertThat(visitors.nullShare()).isEqualTo(0.5);
            assertThat(visitors.largestGroupShare())
                    .as("heavy keys are unknown")
                    .isEqualTo(1);

            Files.writeString(files.resolve("second"), ROWS);

            StatisticsSnapshot stale = stats(server, folder, logs.toString());
            assertThat(stale.table(logs).orElseThrow().size()).isEqualTo(uncounted(2, 72));
            assertThat(stale.values(logs, "visitor")).isEmpty();
        });
    }

    @Test
    void analyzedColumnsOfEveryTypeHaveFiguresInTablesAndPartitions() {
        List<String> types = List.of(
                "boolean",
                "tinyint",
                "smallint",
                "int",
                "bigint",
                "float",
                "double",
                "decimal(5,2)",
                "string",
                "varchar(9)",
                "char(4)",
                "date",
                "timestamp");
        // The first two are named like the figures that DESCRIBE prints.
        Map<String, String> columns = new LinkedHashMap<>(Map.of("num_nulls", "string", "data_type", "string"));
        types.forEach(type -> columns.put(type.replaceAll("\\(.*", "") + "_column", type));
        OnEachServer.run(temporary, (server, folder) -> {
            Function<String, String> row = mark -> columns.values().stream()
                    .map(type -> switch (type) {
                        case "boolean" -> "true";
                        case "date" -> "2026-01-0" + mark;
                        case "timestamp" -> "2026-01-0" + mark + " 00:00:00";
                        default -> "10" + mark;
                    })
                    .collect(joining(",", "", "\n"));
            Files.writeString(Files.createDirectory(folder.resolve("one")).resolve("rows"), row.apply("1"));
            Files.writeString(
                    Files.createDirectory(folder.resolve("four")).resolve("rows"),
                    row.apply("1") + row.apply("2") + "\\N\n\\N\n");
            String declared = columns.entrySet().stream()
                    .map(column -> column.getKey() + " " + column.getValue())
                    .collect(joining(", "));
            Command.run(folder, "run", "-u", server.url(), "-e", """
                            CREATE DATABASE remote_types;
                            USE remote_types;
                            CREATE EXTERNAL TABLE whole (%1$s)
                              ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION 'file:%2$s/four';
                            CREATE EXTERNAL TABLE parted (%1$s) PARTITIONED BY (day STRING)
                              ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
                            ALTER TABLE parted ADD PARTITION (day = '1') LOCATION 'file:%2$s/four'
                              PARTITION (day = '2') LOCATION 'file:%2$s/one' PARTITION (day = 'empty');
                            ANALYZE TABLE whole COMPUTE STATISTICS;
                            ANALYZE TABLE whole COMPUTE STATISTICS FOR COLUMNS;
                            ANALYZE TABLE parted PARTITION (day) COMPUTE STATISTICS;
                            ANALYZE TABLE parted PARTITION (day) COMPUTE STATISTICS FOR COLUMNS
                            """.formatted(declared, folder))
                    .succeeded();

            StatisticsSnapshot statistics = stats(server, folder, "remote_types.*");

            Map.of("whole", 0.5, "parted", 0.4).forEach((name, nullShare) -> {
                TableName table = new TableName("remote_types", name);
                columns.forEach((column, type) -> assertThat(statistics.values(table, column))
                        .as("%s.%s", name, column)
                        .hasValueSatisfying(values -> {
                            assertThat(values.nullShare()).isEqualTo(nullShare);
                            assertThat(values.distinct()).isBetween(1L, type.equals("boolean") ? 1L : 2L);
                        }));
                assertThat(statistics
                                .values(table, "string_column")
                                .orElseThrow()
                                .averageBytes())
                        .isCloseTo(3 * (1 - nullShare), within(0.01));
            });
        });
    }

    @Test
    void aTransactionalTablesSizeLeavesOutWhatNoQueryReads() throws IOException {
        Path tables = HiveServer.HIVE3.folder().resolve("warehouse/remote_acid.db");
        try (HiveSession session = HiveServer.HIVE3.connect()) {
            session.run("""
                    SET hive.support.concurrency=true;
                    SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
                    CREATE DATABASE remote_acid;
                    USE remote_acid;
                    CREATE TABLE replaced (x INT) PARTITIONED BY (day STRING) STORED AS ORC
                      TBLPROPERTIES ('transactional' = 'true');
                    INSERT INTO replaced PARTITION (day = 'a b/c') VALUES (1);
                    -- Without this, the metastore's record would be right.
                    SET hive.stats.autogather=false;
                    INSERT OVERWRITE TABLE replaced PARTITION (day = 'a b/c') VALUES (2), (3);
                    SET hive.stats.autogather=true;
                    CREATE TABLE aborted (x INT)
                      TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only');
                    INSERT INTO aborted VALUES (1), (2)""");
            assertThatThrownBy(() -> session.run("INSERT INTO aborted SELECT nvl(assert_true(x < 0), x) FROM aborted"))
                    .hasMessageContaining("assertion failed");
            // What a task would have left that ended before the other one failed.
            Files.writeString(
                    Files.createDirectories(tables.resolve("aborted/delta_0000002_0000002_0000"))
                            .resolve("000001_0"),
                    "7\n8\n9\n");
            assertThat(session.run("SELECT * FROM aborted").get(0).rows()).containsExactly("1", "2");
        }

        StatisticsSnapshot statistics = stats(HiveServer.HIVE3, temporary, "remote_acid.*");

        Path partition = tables.resolve("replaced/day=a b%2Fc");
        assertThat(partition.resolve("delta_0000001_0000001_0000")).isNotEmptyDirectory();
        assertThat(statistics.tables())
                .extracting(TableStatistics::size)
                .containsExactly(
                        uncounted(1, 4), uncounted(1, Files.size(partition.resolve("base_0000002/bucket_00000"))));
    }

    @Test
    void aScanFindsWhatOneOfAWarehouseFinds() {
        OnEachServer.run(temporary, (server, folder) -> {
            Command.run(folder, "run", "--hivevar", "here=" + folder, "-e", TABLES)
                    .succeeded();
            Command embedded = Command.run(folder, "stats", VISITS.toString(), "--scan", "--key-values");

            StatisticsSnapshot scanned = stats(server, folder, "visits", "--scan", "--key-values");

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
                    SELECT `user`, s.site FROM visits v JOIN sites s ON v.site = s.site;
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
                        .allMatch(statement -> statement.matches("(SHOW|DESCRIBE|SET|USE) .*"));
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

    private static StatisticsSnapshot stats(HiveServer server, Path folder, String... arguments) {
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
