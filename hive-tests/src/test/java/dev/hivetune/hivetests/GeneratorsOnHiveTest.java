package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.generate.KnownTables;
import dev.hivetune.generate.TableArgument;
import dev.hivetune.generate.dedup.DedupRequest;
import dev.hivetune.generate.dedup.Deduplication;
import dev.hivetune.generate.partitions.AddPartitionsScript;
import dev.hivetune.syntax.Source;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs generated scripts for any Hive on each server and on the embedded engine, and holds them all to one answer. */
class GeneratorsOnHiveTest {
    private static final String DDL = """
            create database generated;
            create table generated.snapshots (id string, name string, `from` string, day string);
            create table generated.users (user_key int, id string, name string, `from` string, day string, first_day string) stored as orc;
            create external table generated.logs (line string) partitioned by (day string, site string);
            create table generated.nested (id string, tags array<string>, counts map<string,int>, place struct<x:int>) stored as orc;
            """;

    private static final String ROWS = """
            insert into generated.snapshots values
              ('a', 'old', 'x', '1'), ('a', NULL, 'y', '2'), ('a', 'undated', 'z', NULL),
              ('b', 'tie', NULL, '3'), ('b', 'tie', 'w', '3'), ('b', 'tie', 'w', '3'), (NULL, 'n', 'n', '4');
            insert into generated.nested
            select 'a', array('x', 'y'), map('k', 1), named_struct('x', 2) from generated.snapshots where id = 'a';
            """;

    private static final KnownTables TABLES =
            new KnownTables(List.of(new Source("ddl", DDL)), Settings.of(Target.ANY_HIVE), Optional.empty());

    @Test
    void allEnginesAgree(@TempDir Path warehouse) {
        String partitions = new AddPartitionsScript(TABLES, TableArgument.parse("generated.logs"), Optional.empty(), 2)
                .forDates("20240228", "20240301", List.of(), Map.of("site", "it's;${x}"));
        String script = DDL + ROWS
                + latestRowsWithAKey()
                + "select id, name, `from`, day, first_day from generated.users;"
                + "select count(distinct user_key), min(user_key), max(user_key) from generated.users;"
                + dedup(
                        List.of("id"),
                        List.of("day desc"),
                        List.of("id", "day"),
                        List.of("from"),
                        List.of("count(*) AS seen"))
                + nestedRowsWithAKey()
                + partitions + partitions
                + "show partitions generated.logs;";
        List<List<String>> expected = List.of(
                List.of("NULL\tn\tn\t4\t4", "a\tNULL\ty\t2\t1", "b\ttie\tw\t3\t3"),
                List.of("3\t1\t3"),
                List.of("NULL\t4\t[\"n\"]\t1", "a\t2\t[\"x\",\"y\",\"z\"]\t3", "b\t3\t[\"w\"]\t3"),
                List.of("1\ta\t[\"x\",\"y\"]\t{\"k\":1}\t{\"x\":2}"),
                Stream.of("20240228", "20240229", "20240301")
                        .map(day -> "day=" + day + "/site=it%27s;$%7Bx}")
                        .toList());

        try (Engine engine = LocalEngine.open(warehouse)) {
            assertThat(engine.run(script).stream()
                            .map(result -> result.lines().stream().sorted().toList()))
                    .isEqualTo(expected);
        }
        HiveServer.onEach(server -> {
            try (HiveSession session = server.connect()) {
                assertThat(session.run(script).stream()
                                .map(answer -> answer.sorted().rows()))
                        .as(server.name())
                        .isEqualTo(expected);
            }
        });
    }

    private static String latestRowsWithAKey() {
        return new Deduplication(
                        TABLES,
                        new DedupRequest(
                                new DedupRequest.FromTable(TableArgument.parse("generated.snapshots")),
                                List.of("id"),
                                List.of("day desc"),
                                List.of(),
                                List.of(),
                                List.of("min(day) AS first_day"),
                                Optional.empty(),
                                Optional.of("user_key"),
                                Optional.of(new DedupRequest.Output(TableArgument.parse("generated.users"), Map.of()))))
                .script();
    }

    private static String nestedRowsWithAKey() {
        return new Deduplication(
                        TABLES,
                        new DedupRequest(
                                new DedupRequest.FromTable(TableArgument.parse("generated.nested")),
                                List.of("id"),
                                List.of(),
                                List.of(),
                                List.of(),
                                List.of(),
                                Optional.empty(),
                                Optional.of("row_key"),
                                Optional.empty()))
                .script();
    }

    private static String dedup(
            List<String> keys,
            List<String> order,
            List<String> columns,
            List<String> collected,
            List<String> aggregates) {
        DedupRequest.Input input =
                new DedupRequest.FromQuery(new Source("query", "select * from generated.snapshots -- all"));
        return new Deduplication(
                        TABLES,
                        new DedupRequest(
                                input,
                                keys,
                                order,
                                columns,
                                collected,
                                aggregates,
                                Optional.empty(),
                                Optional.empty(),
                                Optional.empty()))
                .script();
    }
}
