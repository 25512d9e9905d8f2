package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
    private static final String WORKS = """
            CREATE DATABASE d COMMENT 'from URL' LOCATION 'URL/d' WITH DBPROPERTIES ('u'='URL');
            ALTER DATABASE d SET DBPROPERTIES ('v'='URL');
            CREATE TABLE d.t (a INT COMMENT 'URL') COMMENT 'URL' PARTITIONED BY (p INT) TBLPROPERTIES ('u'='URL');
            ALTER TABLE d.t ADD PARTITION (p=1) LOCATION 'URL/p';
            ALTER TABLE d.t PARTITION (p=1) SET SERDEPROPERTIES ('path'='URL');
            INSERT INTO d.t VALUES (1, 1), (2, 2);
            INSERT OVERWRITE DIRECTORY 'URL/out' SELECT 3;
            LOAD DATA INPATH 'URL/out' INTO TABLE d.t PARTITION (p=1);
            CREATE VIEW v AS SELECT 1 AS a; ALTER VIEW v SET TBLPROPERTIES ('u'='URL');
            SHOW CREATE TABLE d.t; SHOW TBLPROPERTIES v; DESCRIBE FORMATTED d.t PARTITION (p=1); DESCRIBE DATABASE EXTENDED d""";

    private static final List<String> FAILS = List.of(
            "LOAD DATA INPATH 'URL/none' INTO TABLE d.t",
            "LOAD DATA LOCAL INPATH 'URL' INTO TABLE d.t",
            "ADD JAR 'URL/f.jar'",
            "CREATE TABLE c (a INT) STORED AS AVRO TBLPROPERTIES ('avro.schema.url'='URL/s.avsc')",
            "CREATE TABLE c (a INT) 'URL'",
            "SHOW 'URL'");

    @TempDir
    Path warehouse;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "s3a://ID:HUSH@bkt/x",
                "s3a://ID:HUSH/HUSH+HUSH=@bkt/x",
                "s3n://ID:12/HUSH@bkt/x",
                "s3a://ID:/HUSHHUSHHUSHHUSHHUSHHUSHHUSHHUSHHUSHHUSH@bkt/x",
                "oss://ID:HUSH@HUSH#?a=HUSH HUSH@bkt/x",
                "ftp://me:HUSH%2F@host:21/x",
                "https://HUSH@host/x",
                "wasbs://box@account/x?sv=1&sig=HUSH/HUSH",
                "webhdfs://nn:9870/x?delegation=HUSH"
            })
    void theyAreInNoMessageResultFolderOrCatalog(String url) throws IOException {
        List<String> seen = new ArrayList<>();
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run(WORKS.replace("URL", url)).forEach(result -> seen.addAll(result.lines()));
            assertThat(engine.query("SELECT sum(a) FROM d.t").lines()).containsExactly("6");
            for (String statement : FAILS) {
                Throwable failure = catchThrowable(() -> engine.run(statement.replace("URL", url)));
                assertThat(failure).as(statement).isInstanceOf(EngineException.class);
                seen.add(failure.getMessage());
            }
        }
        try (Stream<Path> files = Files.walk(warehouse)) {
            for (Path file : files.toList()) {
                seen.add(file + (Files.isRegularFile(file) ? Files.readString(file) : ""));
            }
        }
        assertThat(seen).noneMatch(text -> text.contains("HUSH") || text.contains("hush"));
    }

    @Test
    void whatOnlyLooksLikeThemStays() {
        String comment = "see https://wiki:8443/a@b or http://wiki, or ask me@example.org";
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run("CREATE TABLE t (a STRING COMMENT '" + comment + "')"
                    + " ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'"
                    + " WITH SERDEPROPERTIES ('input.regex'='ftp://(.*)@host')");
            assertThat(String.join("\n", engine.query("SHOW CREATE TABLE t").lines()))
                    .contains(comment, "ftp://(.*)@host");
        }
    }
}
