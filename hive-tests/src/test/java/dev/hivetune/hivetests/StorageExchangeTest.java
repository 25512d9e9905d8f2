package dev.hivetune.hivetests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive 4 reads the files that the embedded engine writes, and the reverse. */
class StorageExchangeTest {
    private static final String COLUMNS = """
            (n INT, big BIGINT, flag BOOLEAN, ratio DOUBLE, price DECIMAL(20,3), text STRING, code CHAR(3), born DATE,
             seen TIMESTAMP, tags ARRAY<STRING>, counts MAP<STRING,INT>, pair STRUCT<a:INT,b:STRING>)
            PARTITIONED BY (place STRING)""";

    private static final String ROWS = """
            (SELECT 1 AS n, 9007199254740993 AS big, true AS flag, 1e-7 AS ratio, 12.345 AS price, '北京' AS text,
               'ab' AS code, DATE '1500-03-01' AS born, TIMESTAMP '9999-12-31 23:59:59.123' AS seen,
               array('x', 'y') AS tags, map('k', 1) AS counts, named_struct('a', 1, 'b', 'z') AS pair, 'a/b: c' AS place
             UNION ALL
             SELECT 2, NULL, NULL, NULL, NULL, '', NULL, NULL, NULL, array('x'), map('l', 2), named_struct('a', 2, 'b', ''), '') given""";

    private static final Map<String, String> FORMATS = new TreeMap<>(Map.of(
            "as_text", "ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' COLLECTION ITEMS TERMINATED BY ','",
            "as_orc", "STORED AS ORC",
            "as_parquet", "STORED AS PARQUET",
            "as_sequence", "STORED AS SEQUENCEFILE",
            "as_rcfile", "STORED AS RCFILE",
            "as_avro", "STORED AS AVRO"));

    /** Text is then gzipped. */
    private static final String COMPRESS = """
            SET hive.exec.compress.output=true;
            SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.GzipCodec;
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneReadsWhatTheOtherWrote(boolean hiveWrites) {
        try (HiveSession hive = HiveServer.HIVE4.connect();
                Engine engine = LocalEngine.open(folder)) {
            Function<String, List<String>> onHive = script -> hive.run(script).stream()
                    .flatMap(answer -> answer.rows().stream())
                    .sorted()
                    .toList();
            Function<String, List<String>> here = script -> engine.run(script).stream()
                    .flatMap(result -> result.lines().stream())
                    .sorted()
                    .toList();
            String database = "exchange_" + hiveWrites;
            hive.run("CREATE DATABASE " + database + "; USE " + database
                    + "; SET hive.stats.autogather=false; SET hive.msck.path.validation=ignore");
            assertThat(onHive.apply(definitions()))
                    .isEqualTo(here.apply(definitions()))
                    .isEmpty();

            Function<String, List<String>> writer = hiveWrites ? onHive : here;
            Function<String, List<String>> reader = hiveWrites ? here : onHive;
            String inserts = FORMATS.keySet().stream()
                    .map(table -> " INSERT INTO " + table + " PARTITION (place) SELECT *")
                    .collect(joining());
            assertThat(writer.apply("FROM " + ROWS + inserts + ";" + COMPRESS
                            + "INSERT INTO as_text PARTITION (place) SELECT * FROM as_orc WHERE n = 1"))
                    .isEmpty();
            for (String table : FORMATS.keySet()) {
                assertThat(reader.apply("MSCK REPAIR TABLE " + table + "; SELECT * FROM " + table))
                        .as(table)
                        .isEqualTo(writer.apply("SELECT * FROM " + table))
                        .hasSize(table.equals("as_text") ? 3 : 2)
                        .anyMatch(
                                row -> row.startsWith(
                                        "1\t9007199254740993\ttrue\t1.0E-7\t12.345\t北京\tab \t1500-03-01\t9999-12-31 23:59:59.123\t"));
            }
        }
    }

    /** Hive reads only the file that it expects a bucket's rows in. */
    @Test
    void bucketsAreThoseThatHiveWouldMake() {
        String create =
                "CREATE EXTERNAL TABLE bucketed (n INT, s STRING) CLUSTERED BY (s, n) SORTED BY (n DESC) INTO 3 BUCKETS LOCATION 'file:"
                        + folder + "/bucketed'";
        try (HiveSession hive = HiveServer.HIVE4.connect();
                Engine engine = LocalEngine.open(folder)) {
            engine.run(
                    create
                            + "; INSERT INTO bucketed SELECT n, concat('s', n) FROM (SELECT posexplode(split(space(29), ' ')) AS (n, blank)) numbers");
            hive.run("CREATE DATABASE exchange_buckets; USE exchange_buckets; " + create);
            List<String> inFile = hive.execute("SELECT n FROM bucketed WHERE input__file__name LIKE '%/000001_0'")
                    .orElseThrow()
                    .rows();
            List<String> byHash = hive.execute("SELECT n FROM bucketed WHERE (murmur_hash(s, n) & 2147483647) % 3 = 1")
                    .orElseThrow()
                    .rows();
            assertThat(inFile)
                    .isEqualTo(byHash)
                    .hasSizeGreaterThan(3)
                    .isSortedAccordingTo(
                            Comparator.<String>comparingInt(Integer::parseInt).reversed());
        }
    }

    private String definitions() {
        StringBuilder script = new StringBuilder();
        FORMATS.forEach((table, format) -> script.append("CREATE EXTERNAL TABLE %s %s %s LOCATION 'file:%s';"
                .formatted(table, COLUMNS, format, folder.resolve(table))));
        return script.toString();
    }
}
