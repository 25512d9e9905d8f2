package dev.hivetune.engine.local.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.LocalEngine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Table data as Windows, editors and spreadsheets save it. The rows are those that Hive 4.0.1 reads from the same bytes. */
class SavedFilesTest {
    private static final String TEXT = "1,北京,1.5\n2,\"a, b\",2\n";
    private static final String DELIMITED = "DELIMITED FIELDS TERMINATED BY ','";
    private static final String CSV = "SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'";
    private static final String JSON = "SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe'";
    private static final String NONE = "'comment'=''";

    @TempDir
    static Path warehouse;

    private static final List<String> NOTICES = new ArrayList<>();

    private static Engine engine;

    @BeforeAll
    static void open() {
        engine = LocalEngine.open(EngineOptions.in(warehouse).withNotices(NOTICES::add));
    }

    @AfterAll
    static void close() {
        engine.close();
    }

    static Stream<Arguments> sameRows() {
        return Stream.of(
                Arguments.of("\uFEFF" + TEXT, "UTF-8", NONE),
                Arguments.of(TEXT.replace("\n", "\r\n"), "UTF-8", NONE),
                Arguments.of(TEXT.replace('\n', '\r'), "UTF-8", NONE),
                Arguments.of(TEXT.strip(), "UTF-8", NONE),
                Arguments.of("\uFEFFn,s,d\r\n" + TEXT, "UTF-8", "'skip.header.line.count'='1'"),
                Arguments.of(TEXT.replace("\n", "\r\n"), "GB18030", encoding("GB18030")));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource
    void sameRows(String text, String encoding, String properties) throws IOException {
        assertThat(read(text.getBytes(encoding), DELIMITED, properties)).containsExactly("1\t北京\t1.5", "2\t\"a\tNULL");
        assertThat(read(text.getBytes(encoding), CSV, properties)).containsExactly("1\t北京\t1.5", "2\ta, b\t2");
    }

    @Test
    void aQuotedLineBreakStillEndsTheRow() throws IOException {
        assertThat(read("1,\"x\ny\",3\n2,\"say \"\"hi\"\"\",4\n".getBytes(StandardCharsets.UTF_8), CSV, NONE))
                .containsExactly("1\tNULL\tNULL", "NULL\tNULL\tNULL", "2\tsay \"hi\"\t4");
    }

    static Stream<Arguments> namesTheCause() {
        return Stream.of(
                Arguments.of("\uFEFF" + TEXT, "UTF-16LE", DELIMITED, NONE, "is UTF-16"),
                Arguments.of("\uFEFF" + TEXT, "UTF-16BE", CSV, encoding("UTF-16"), "is UTF-16"),
                Arguments.of(TEXT, "GB18030", CSV, NONE, "not UTF-8; name its encoding, such as GB18030"),
                Arguments.of("1,😀,2", "GB18030", DELIMITED, encoding("GBK"), "has bytes that are not GBK"),
                Arguments.of(
                        "{\"s\":\"北京\"}", "GB18030", JSON, encoding("GB18030"), "its SerDe reads no other encoding"),
                Arguments.of(TEXT, "UTF-8", DELIMITED, encoding("ANSI"), "'ANSI', which is not an encoding"),
                Arguments.of("PK\3\4", "UTF-8", CSV, NONE, ".xlsx"),
                Arguments.of("{}\r\n{\"n\":1,}\r\n", "UTF-8", JSON, NONE, "rows.csv:2: Unexpected character ('}'"),
                Arguments.of("{}\n{}\n  \n", "UTF-8", JSON, NONE, "rows.csv:3: the line is blank"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource
    void namesTheCause(String text, String encoding, String format, String properties, String cause) {
        assertThatThrownBy(() -> read(text.getBytes(encoding), format, properties))
                .isInstanceOf(EngineException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1;2020-01-31 | rows.csv:2: the table's fields end at ','
            "1",2020-01-31 | rows.csv:2: '"1"' is not of type int, so Hive reads n as NULL
            1,31/01/2020 | rows.csv:2: '31/01/2020' is not of type date, so Hive reads day as NULL
            +1,2020-1-31 |
            """)
    void loadingSaysWhyValuesWillBeNull(String line, String notice, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), "\uFEFFtitle\r\n" + line + "\r\n");
        NOTICES.clear();
        engine.run("DROP TABLE t; CREATE TABLE t (n INT, day DATE) ROW FORMAT " + DELIMITED
                + " TBLPROPERTIES ('skip.header.line.count'='1'); LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE t");
        if (notice == null) {
            assertThat(NOTICES).isEmpty();
        } else {
            assertThat(NOTICES).singleElement().asString().contains(notice);
        }
    }

    @ParameterizedTest
    @CsvSource({"';', 0", "',', 1"})
    void loadingSaysThatACsvFileHasAnotherSeparator(String separator, int notices, @TempDir Path folder)
            throws IOException {
        Path file = Files.writeString(folder.resolve("rows.csv"), "\"1\";\"a\"\r\n");
        NOTICES.clear();

        engine.run("DROP TABLE t; CREATE TABLE t (n INT, s STRING) ROW FORMAT " + CSV
                + " WITH SERDEPROPERTIES ('separatorChar'='" + separator + "'); LOAD DATA LOCAL INPATH '" + file
                + "' INTO TABLE t");

        assertThat(NOTICES)
                .hasSize(notices)
                .allMatch(notice -> notice.contains("rows.csv:1: the table's fields end at ','"));
    }

    @Test
    void aTimeThatTheMachinesClocksSkipIsKeptOrRefused() {
        String create = "CREATE TABLE skipped_%1$s STORED AS %1$s AS SELECT timestamp '2021-03-14 02:30:00' AS moment";
        // Hive's classes load in the usual zone.
        engine.run(create.formatted("sequencefile"));
        TimeZone before = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
        try {
            assertThat(engine.query(create.formatted("textfile") + "; SELECT * FROM skipped_textfile")
                            .lines())
                    .containsExactly("2021-03-14 02:30:00.0");
            for (String format : List.of("parquet", "avro")) {
                assertThatThrownBy(() -> engine.run(create.formatted(format)))
                        .hasMessageContaining("America/New_York, skip 2021-03-14T02:30");
            }
        } finally {
            TimeZone.setDefault(before);
        }
    }

    @Test
    void whatHiveWritesAsUtf16ReadsBack() {
        assertThat(engine.query("CREATE TABLE wide (s STRING) TBLPROPERTIES (" + encoding("UTF-16")
                                + "); INSERT INTO wide VALUES ('a'), ('北'); SELECT * FROM wide")
                        .lines())
                .containsExactly("a", "北");
    }

    private static String encoding(String name) {
        return "'serialization.encoding'='" + name + "'";
    }

    private static List<String> read(byte[] bytes, String format, String properties) throws IOException {
        engine.run("DROP TABLE t; CREATE TABLE t (n INT, s STRING, d DOUBLE) ROW FORMAT " + format + " TBLPROPERTIES ("
                + properties + ")");
        Files.write(warehouse.resolve("t/rows.csv"), bytes);
        return engine.query("SELECT * FROM t").lines();
    }
}
