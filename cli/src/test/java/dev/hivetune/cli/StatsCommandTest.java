package dev.hivetune.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.StatisticsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatsCommandTest {
    private static final String JOIN = """
            set hive.auto.convert.join=false;
            select * from shop.visits v join shop.sites s on v.site = s.site;
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void fillTheWarehouse() {
        Invocation run = Invocation.of(folder, "run", "--warehouse", "w", "-e", """
                create database shop;
                create table shop.visits (site string, `user` string, tags array<string>) partitioned by (day string);
                insert into shop.visits partition (day = '1') select 'home', if(n < 15, null, 'ann@example.com'), array('a')
                from (select posexplode(split(space(19), ' ')) as (n, blank)) numbers;
                insert into shop.visits partition (day = '2') select '首页', 'bob', array('b') from shop.visits limit 5;
                create table shop.sites (site string);
                insert into shop.sites values ('home');
                create table unused (id int) stored as orc;
                """);
        assertThat(run.exitCode()).as(run.err()).isZero();
    }

    @Test
    @Timeout(60)
    void aWideTableIsScannedInFewPasses(@TempDir Path own) {
        String columns = IntStream.range(0, 2000)
                .mapToObj(i -> "pos % " + (1 + i % 7) + " as c" + i)
                .collect(joining(", "));
        Invocation.of(
                own,
                "run",
                "-e",
                "create table wide as select " + columns + " from (select posexplode(split(space(19), ' '))) n");
        assertThat(Invocation.of(own, "stats", "--scan", "--warehouse", ".hivetune/warehouse")
                        .out())
                .containsPattern("\"c0\",[^}]*\"distinct\\w*\": 1,")
                .containsPattern("\"c1999\",[^}]*\"distinct\\w*\": 5,");
    }

    @Test
    void obsoleteFoldersOfATransactionalTableAreNotCounted(@TempDir Path own) throws IOException {
        for (String write : List.of("delta_0000001_0000001_0000", "base_0000002", "delta_0000003_0000003_0000")) {
            Files.writeString(
                    Files.createDirectories(own.resolve("copy").resolve(write)).resolve("000000_0"), "7\n");
        }
        Invocation.of(own, "run", "-e", "create external table t (x int) location 'file:" + own.resolve("copy") + "'");

        assertThat(Invocation.of(own, "stats").out()).contains("\"files\": 2,", "\"bytes\": 4,");
    }

    @Test
    void withoutAScanItWritesSchemaAndSizes() {
        assertThat(stats("SHOP.sites", "unused").out()).isEqualTo("""
                {
                  "version": 1,
                  "tables": [
                    {
                      "database": "shop",
                      "name": "sites",
                      "format": "text",
                      "files": 1,
                      "bytes": 5,
                      "columns": [
                        {"name": "site", "type": "string"}
                      ]
                    },
                    {
                      "database": "default",
                      "name": "unused",
                      "format": "orc",
                      "files": 0,
                      "bytes": 0,
                      "columns": [
                        {"name": "id", "type": "int"}
                      ]
                    }
                  ]
                }
                """);
    }

    @Test
    void aScanMeasuresValuesButStoresNone() {
        String text = stats("--scan").out();
        Statistics statistics = StatisticsFile.parse(text);
        TableName visits = new TableName("shop", "visits");

        assertThat(statistics.values(visits, "user"))
                .contains(new ColumnValues(
                        2,
                        0.6,
                        3.6,
                        List.of(
                                new ColumnValues.HeavyKey(0.2, Optional.empty()),
                                new ColumnValues.HeavyKey(0.2, Optional.empty())),
                        true));
        assertThat(statistics.values(visits, "tags")).isEmpty();
        assertThat(statistics.table(visits).orElseThrow().partitions())
                .extracting(partition -> partition.size().rows().orElseThrow())
                .containsExactly(20L, 5L);
        assertThat(text).doesNotContain("example.com", "bob", "home");
        assertThat(StatisticsFile.format(StatisticsFile.parse(text))).isEqualTo(text);
    }

    @Test
    void keyValuesAreStoredOnRequest() {
        assertThat(stats("shop.*", "--scan", "--key-values").out())
                .contains("[{\"share\": 0.8, \"value\": \"home\"}, {\"share\": 0.2, \"value\": \"首页\"}]");
    }

    @Test
    void theFileAndTheWarehouseLeadToTheSameRewrite() throws IOException {
        stats("--scan", "-o", "stats.json");
        Path file = folder.resolve("stats.json");
        Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n"));

        Invocation fromFile =
                Invocation.withInput(JOIN, folder, "optimize", "--target", "hive4", "--stats", "stats.json", "-");
        Invocation gathered =
                Invocation.withInput(JOIN, folder, "optimize", "--target", "hive4", "--warehouse", "w", "-");

        assertThat(fromFile.out()).contains("set hive.auto.convert.join=true;");
        assertThat(gathered.out()).isEqualTo(fromFile.out());
        assertThat(gathered.err()).isEqualTo(fromFile.err()).contains("shop.sites has about 1 rows against 25");
    }

    /** The unmeasured partition holds what the other leaves of the table: nearly all of it. */
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            "bytes": 50 => true
            "bytes": 5e10 => false
            "files": 1 => false
            """)
    void aSizeThatIsMissingIsNotZero(String sizeOfSites, boolean small) throws IOException {
        Files.writeString(folder.resolve("gaps.json"), """
                {"version": 1, "server": {"target": "hive2", "database": "shop"}, "tables": [
                  {"database": "shop", "name": "visits", "format": "text", "bytes": 1e12,
                   "columns": [{"name": "site", "type": "string"}]},
                  {"database": "shop", "name": "sites", "format": "text", %s,
                   "columns": [{"name": "site", "type": "string"}], "partitionColumns": [{"name": "day", "type": "string"}],
                   "partitions": [{"values": ["1"], "bytes": 5}, {"values": ["2"]}]}]}
                """.formatted(sizeOfSites));

        Invocation run = Invocation.withInput(JOIN.replace("shop.", ""), folder, "check", "--stats", "gaps.json", "-");

        assertThat(run.exitCode()).as(run.err()).isLessThan(2);
        assertThat(run.out().contains("[shuffled-small-table]")).as(run.out()).isEqualTo(small);
    }

    @Test
    void oneNullAmongManyRowsIsStillSome() {
        assertThat(ColumnValues.share(1, 1_000_000)).isPositive();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            {"version": 2} => it has version 2, and this hivetune reads only version 1
            {"version": 1, "tables": [ => it is not JSON at line 1 column 27
            [] => its content must be a JSON object
            {"version": 1, "tables": [{"database": "a"}]} => tables[0].name is missing
            {"version": 1, "tables": [{"database": "a", "name": "b", "format": "orc", "files": -1}]} => tables[0].files must be a number that is not negative
            """)
    void aBadFileIsRefusedWithItsFault(String content, String fault) throws IOException {
        Files.writeString(folder.resolve("bad.json"), content);
        Invocation run = Invocation.withInput(JOIN, folder, "check", "--stats", "bad.json", "-");
        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).isEqualTo("hivetune: cannot use the statistics in bad.json: " + fault + "\n");
    }

    @Test
    void aTableThatIsGoneDoesNotStopTheRest() {
        Invocation run = stats("shop.gone", "shop.visits");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("there is no table shop.gone");
        assertThat(run.out()).contains("\"visits\"");
    }

    @Test
    void mistakesAreNamedAndLeaveNothingBehind() {
        assertThat(stats("visits").err()).contains("there is no table default.visits");
        assertThat(stats("--key-values").err()).contains("--key-values needs --scan");
        assertThat(Invocation.of(folder, "stats", "--warehouse", "typo", "-o", "typo.json")
                        .err())
                .contains("has no tables");
        assertThat(folder.resolve("typo")).doesNotExist();
        assertThat(folder.resolve("typo.json")).doesNotExist();
    }

    private static Invocation stats(String... arguments) {
        return Invocation.of(
                folder,
                Stream.concat(Stream.of("stats", "--warehouse", "w"), Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
