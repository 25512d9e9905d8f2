package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.TimeLimitedEngine;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BacktrackingTest {
    private static final String TEXT = "a".repeat(100);

    @TempDir
    static Path warehouse;

    private static Engine engine;
    private static Engine limited;

    @BeforeAll
    static void open() {
        engine = LocalEngine.open(EngineOptions.in(warehouse)
                .withVariable("text", TEXT)
                .withVariable("slow", "(.*a){25}b")
                .withVariable("like", "%a".repeat(25) + "_%b"));
        engine.run("""
                CREATE TABLE t AS SELECT '${text}' AS s, '${slow}' AS p;
                CREATE TABLE ${text} (a INT) PARTITIONED BY (k STRING);
                ALTER TABLE ${text} ADD PARTITION (k = '${text}');
                CREATE EXTERNAL TABLE log (s STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
                WITH SERDEPROPERTIES ('input.regex' = '${slow}c') LOCATION '/user/hive/warehouse/t';
                SELECT s RLIKE substr(p, 2, 3) FROM t""");
        limited = new TimeLimitedEngine(engine, Duration.ofMillis(500));
    }

    @AfterAll
    static void close() {
        limited.close();
    }

    @ParameterizedTest
    @Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    @ValueSource(
            strings = {
                "SELECT s RLIKE '${slow}' FROM t",
                "SELECT s REGEXP p FROM t",
                "SELECT '${text}' RLIKE '${slow}'",
                "SELECT regexp_extract(s, p, 1) FROM t",
                "SELECT regexp_replace(concat('x', s), 'x|${slow}', '') FROM t",
                "SELECT split(s, p) FROM t",
                "SELECT str_to_map(s, p, ':') FROM t",
                "SELECT str_to_map(s, ',', p) FROM t",
                "SELECT parse_url(concat('http://h/?', s), 'QUERY', p) FROM t",
                "SELECT parse_url_tuple(concat('http://h/?', s), 'QUERY:${slow}') FROM t",
                "SELECT s LIKE '${like}' FROM t",
                "SELECT s LIKE ANY ('x', '${like}') FROM t",
                "SELECT reflect('java.util.regex.Pattern', 'matches', p, s) FROM t",
                "SELECT reflect2(s, 'replaceAll', p, '') FROM t",
                "SELECT * FROM ${text} WHERE k RLIKE '${slow}'",
                "SELECT * FROM log",
                "SHOW TABLES LIKE '${like}'"
            })
    void aTimeLimitStopsItAndTheSessionGoesOn(String statement) {
        assertThatThrownBy(() -> limited.run(statement)).hasMessageContaining("timed out");
        assertThat(engine.query("SELECT s RLIKE substr(p, 2, 3) FROM t").lines())
                .containsExactly("true");
    }
}
