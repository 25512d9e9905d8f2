package dev.hivetune.engine.local.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the native scan of a file with Hive's reader, which the engine uses for the same bytes when gzipped. */
class TextScanTest {
    private static final List<String> TYPES = List.of(
            "STRING",
            "BOOLEAN",
            "TINYINT",
            "INT",
            "BIGINT",
            "FLOAT",
            "DOUBLE",
            "DECIMAL(5,2)",
            "DECIMAL(2,2)",
            "DECIMAL(38,0)",
            "DATE",
            "TIMESTAMP",
            "VARCHAR(2)",
            "CHAR(3)",
            "BINARY",
            "ARRAY<INT>",
            "MAP<STRING,DOUBLE>",
            "STRUCT<a:INT,b:STRING>");

    private static final List<String> PIECES = List.of(
            "",
            " ",
            "0",
            "1",
            "5",
            "9",
            "00",
            "127",
            "128",
            "2147483648",
            "9223372036854775807",
            "-",
            "+",
            ".",
            ".5",
            ".995",
            "e",
            "e3",
            "E-9",
            "d",
            "_",
            "0x",
            "NaN",
            "Infinity",
            "inf",
            "true",
            "TRUE",
            "false",
            "t",
            "null",
            "\\N",
            "\\",
            "\"",
            "'",
            "#",
            "北",
            "é",
            "😀",
            "\u3000",
            "\t",
            "\0",
            "\2",
            "\3",
            "2020-02-29",
            "2021-02-30",
            "1582-10-10",
            "0000-01-01",
            "2020-1-2",
            " 23:59:59",
            " 24:00:00",
            "T01:02:03",
            ".123456789",
            "2020-02-29 01:02:03",
            "YWJj");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'field.delim'='\\001'",
                "'field.delim'=',', 'serialization.null.format'=''",
                "'field.delim'=' ', 'serialization.null.format'='null'",
                "'field.delim'='\\t', 'skip.header.line.count'='2'",
                "'field.delim'='\"'"
            })
    void anyFieldReadsAsInHive(String properties) throws IOException {
        String delimiter = properties
                .substring(15, properties.indexOf('\'', 16))
                .replace("\\001", "\1")
                .replace("\\t", "\t");
        Random random = new Random(properties.hashCode());
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < 1500; row++) {
            String line = IntStream.range(0, 1 + random.nextInt(2 * TYPES.size()))
                    .mapToObj(column -> random.ints(1 + random.nextInt(3), 0, PIECES.size())
                            .mapToObj(PIECES::get)
                            .collect(joining()))
                    .collect(joining(delimiter));
            text.append(line.isEmpty() ? "x" : line).append('\n');
        }
        String columns = IntStream.range(0, TYPES.size())
                .mapToObj(i -> "c" + i + " " + TYPES.get(i))
                .collect(joining(", "));
        assertThat(compare(text.toString().getBytes(StandardCharsets.UTF_8), columns, properties, true))
                .hasSizeGreaterThan(1400);
    }

    @Test
    void numbersRoundAsInHive() throws IOException {
        Random random = new Random(1);
        String text = IntStream.range(0, 5000)
                .mapToObj(row -> new BigDecimal(new BigInteger(1 + random.nextInt(70), random), random.nextInt(20))
                        .toPlainString())
                .map(number -> (random.nextBoolean() ? "-" : "") + number)
                .map(number -> String.join(",", Collections.nCopies(4, number)))
                .collect(joining("\n"));
        assertThat(compare(
                        text.getBytes(StandardCharsets.UTF_8),
                        "f FLOAT, d DOUBLE, x DECIMAL(18,9), n BIGINT",
                        "'field.delim'=','",
                        true))
                .hasSize(5000);
    }

    static Stream<String> irregularFiles() {
        return Stream.of(
                "a,1\r\nb,2\r\n",
                "a,1\rb,2",
                "\uFEFFa,1\nb,2",
                "\na,1",
                "a,1\n\n",
                "a\\,b,1\nc,2\n",
                "x".repeat(3 << 20) + ",1\nb,2",
                "a".repeat(7) + "\n\n",
                "a".repeat((1 << 18) - 1) + "\n\n");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("irregularFiles")
    void whatDuckDbWouldMisreadGoesToHive(String text) throws IOException {
        assertThat(compare(
                        text.getBytes(StandardCharsets.UTF_8),
                        "s STRING, n INT",
                        "'field.delim'=',', 'escape.delim'='\\\\'",
                        false))
                .hasSize(2);
    }

    @Test
    void bytesThatAreNotUtf8AreRefusedUntilTheirEncodingIsNamed() throws IOException {
        Files.write(
                Files.createDirectory(folder.resolve("t")).resolve("rows"), "北京\n".getBytes(Charset.forName("GBK")));
        try (Engine engine = LocalEngine.open(EngineOptions.in(folder))) {
            assertThat(engine.query("CREATE TABLE t (s STRING); SELECT count(*) FROM t")
                            .lines())
                    .containsExactly("1");
            for (String type : List.of("ARRAY<STRING>", "VARCHAR(9)", "STRING")) {
                String script =
                        "SET hive.metastore.disallow.incompatible.col.type.changes=false; ALTER TABLE t REPLACE COLUMNS (s "
                                + type + "); SELECT * FROM t";
                assertThatThrownBy(() -> engine.query(script))
                        .hasMessageContainingAll("rows", "not UTF-8", "serialization.encoding");
            }
            assertThat(engine.query(
                                    "ALTER TABLE t SET SERDEPROPERTIES ('serialization.encoding'='GBK'); SELECT * FROM t")
                            .lines())
                    .containsExactly("北京");
        }
    }

    @Test
    void aPartitionThatIsNotNeededIsNotListed() throws IOException {
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run(
                    "CREATE TABLE t (a INT) PARTITIONED BY (day STRING); INSERT INTO t VALUES (1, '2020-01'), (2, '2021-01')");
            Files.createSymbolicLink(folder.resolve("t/day=2021-01/broken"), folder.resolve("nowhere"));
            assertThat(engine.query("SELECT a FROM t WHERE substr(day, 1, 4) = '2020'")
                            .lines())
                    .containsExactly("1");
            assertThatThrownBy(() -> engine.query("SELECT a FROM t"))
                    .hasMessageContaining("broken is neither a file nor a folder");
        }
    }

    private List<String> compare(byte[] bytes, String columns, String properties, boolean natively) throws IOException {
        Files.write(Files.createDirectory(folder.resolve("plain")).resolve("r[o]w's*"), bytes);
        try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(
                Files.createDirectory(folder.resolve("zipped")).resolve("rows.gz")))) {
            zipped.write(bytes);
        }
        try (Engine engine = LocalEngine.open(folder)) {
            for (String table : List.of("plain", "zipped")) {
                engine.run("CREATE TABLE " + table + " (" + columns + ") TBLPROPERTIES (" + properties + ")");
            }
            assertThat(String.join(
                            "\n", engine.query("EXPLAIN SELECT * FROM plain").lines()))
                    .contains(natively ? "read_csv" : "hive_rows");
            assertThat(String.join(
                            "\n", engine.query("EXPLAIN SELECT * FROM zipped").lines()))
                    .doesNotContain("read_csv");
            Result actual = engine.query("SELECT * FROM plain");
            Result expected = engine.query("SELECT * FROM zipped");
            assertThat(actual.rows()).hasSameSizeAs(expected.rows());
            for (int i = 0; i < expected.rows().size(); i++) {
                assertThat(actual.rows().get(i))
                        .as("row %d", i)
                        .isEqualTo(expected.rows().get(i));
            }
            return actual.lines();
        }
    }
}
