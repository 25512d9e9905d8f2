package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import dev.hivetune.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterPathsTest {
    /** Each line has the spellings of one folder of a cluster. */
    private static final List<String> FOLDERS = """
            /dw/t hdfs:///dw/t hdfs:/dw/./x/../t/
            hdfs://prod/dw/t HDFS://Prod:8020/dw//t //prod/dw/t hdfs://me@prod/dw/t
            hdfs://prod:9000/dw/t
            hdfs://backup/dw/t
            viewfs://prod/dw/t
            /dw/a%41
            /dw/aA
            s3a://bkt/t s3a://id:k/ey@bkt/t
            s3a://bkt/t?v=1
            s3a://bkt/t?v=2
            s3a:///bkt/t
            gs://bkt/t
            /s3a/bkt/t
            /user/hive/warehouse/s3a/bkt/t
            abfs://one@account/t
            abfs://two@account/t
            hdfs://prod:8020/mail/a@b/t
            /user/hive/warehouse/logs
            hdfs://backup/user/hive/warehouse/logs
            /logs
            /sales.db/t
            /user/hive/warehouse/sales.db/t
            /.metastore/session
            /user/hive/warehouse/.metastore
            /cluster.fs/default/logs
            /cluster.fs/hdfs@backup/dw/t
            """.lines().toList();

    @TempDir
    Path warehouse;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void pathsShareAFolderJustIfTheyDoOnAClusterInWhateverOrderTheyCome(int seed) {
        List<String> folders = new ArrayList<>(FOLDERS);
        Collections.shuffle(folders, new Random(seed));
        try (Engine engine = LocalEngine.open(warehouse)) {
            for (int i = 0; i < folders.size(); i++) {
                engine.run("INSERT OVERWRITE DIRECTORY '%s' SELECT %d"
                        .formatted(folders.get(i).split(" ", -1)[0], i));
            }
        }
        try (Engine engine = LocalEngine.open(warehouse)) {
            for (int i = 0; i < folders.size(); i++) {
                for (String path : folders.get(i).split(" ", -1)) {
                    assertThat(rowsAt(engine, path)).as(path).containsExactly(String.valueOf(i));
                }
                String again = String.join(
                        "\n", engine.query("SHOW CREATE TABLE probe").lines());
                assertThat(engine.query("DROP TABLE probe; " + again + "; SELECT * FROM probe")
                                .lines())
                        .as(again)
                        .containsExactly(String.valueOf(i));
            }
        }
    }

    @Test
    void tablesLieInHivesWarehouseFolderAndNowhereElse() {
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run("""
                    INSERT OVERWRITE DIRECTORY '/late' SELECT 7;
                    INSERT OVERWRITE DIRECTORY '/shop.db/t' SELECT 8;
                    CREATE TABLE early AS SELECT 1; CREATE TABLE late AS SELECT 2;
                    CREATE DATABASE shop; CREATE TABLE shop.t AS SELECT 3;
                    INSERT OVERWRITE DIRECTORY '/early' SELECT 9""");
            assertThat(rowsAt(engine, "/user/hive/warehouse/early")).containsExactly("1");
            assertThat(rowsAt(engine, "/user/hive/warehouse/shop.db/t")).containsExactly("3");
            engine.run("ALTER TABLE late RENAME TO later; DROP TABLE early; DROP DATABASE shop CASCADE");
            assertThat(rowsAt(engine, "/user/hive/warehouse/later")).containsExactly("2");
            assertThat(rowsAt(engine, "/late")).containsExactly("7");
            assertThat(rowsAt(engine, "/shop.db/t")).containsExactly("8");
            assertThat(engine.query("CREATE TABLE loaded (a INT); LOAD DATA INPATH '/{ear,la}*' INTO TABLE loaded;"
                                    + " SELECT * FROM loaded")
                            .lines())
                    .containsExactlyInAnyOrder("7", "9");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/", "hdfs://prod", "/user/hive", "/user/hive/warehouse/", "s3a://bkt/../other", "s3a://../t"})
    void aPathAboveOthersIsRefused(String path) {
        try (Engine engine = LocalEngine.open(warehouse)) {
            assertThatThrownBy(() -> engine.run("INSERT OVERWRITE DIRECTORY '" + path + "' SELECT 1"))
                    .hasMessageMatching(".*(name a folder inside it|out of its file system|no name of a host).*");
        }
    }

    @Test
    void aHostIsTheDefaultFileSystemOnceTheScriptSaysSo() {
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run("INSERT OVERWRITE DIRECTORY 'hdfs://prod/dw/t' SELECT 1; CREATE TABLE t AS SELECT 2");
            assertThat(rowsAt(engine, "/dw/t")).isEmpty();
            engine.run("SET fs.defaultFS=hdfs://prod:8020");
            assertThat(rowsAt(engine, "/dw/t")).containsExactly("1");
            assertThat(rowsAt(engine, "hdfs://prod/user/hive/warehouse/t")).containsExactly("2");
        }
        assertThat(warehouse.resolve("dw/t/000000_0")).hasContent("1");
    }

    @Test
    void aWarehouseOfTheFirstReleaseOpensWhole() throws IOException {
        write(".metastore/catalog.json", Samples.resource("engine/catalog-without-volumes.json"));
        List<String> folders = List.of(
                "sales.db/orders",
                "plain",
                "dw/t",
                "dw/late",
                "logs/p=2",
                "user/hive/warehouse/elsewhere",
                "s3a/ID:MADE/UP@bkt/x",
                "dw/export");
        for (int i = 0; i < folders.size(); i++) {
            write(folders.get(i) + "/000000_0", (i + 1) + "\n");
        }
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run("""
                    INSERT OVERWRITE DIRECTORY 'hdfs://backup/dw/t' SELECT 0;
                    INSERT OVERWRITE DIRECTORY '/sales.db' SELECT 0;
                    INSERT OVERWRITE DIRECTORY '/plain' SELECT 0;
                    CREATE TABLE dw (a INT); DROP TABLE dw""");
            List<String> rows = new ArrayList<>();
            for (String table : List.of("sales.orders", "plain", "prod", "logs", "shown", "keyed")) {
                rows.addAll(
                        engine.query("SELECT a FROM " + table + " ORDER BY a").lines());
            }
            assertThat(rows).containsExactly("1", "2", "3", "4", "5", "6", "7");
            assertThat(rowsAt(engine, "/user/hive/warehouse/plain")).containsExactly("2");
            assertThat(rowsAt(engine, "/logs/p=2")).containsExactly("5");
            assertThat(rowsAt(engine, "/user/hive/warehouse/elsewhere")).containsExactly("6");
            assertThat(rowsAt(engine, "s3a://ID:MADE/UP@bkt/x")).containsExactly("7");
            assertThat(rowsAt(engine, "hdfs://prod/dw/export")).containsExactly("8");
            assertThat(rowsAt(engine, "hdfs://prod/dw/t")).containsExactly("3");
            assertThat(rowsAt(engine, "/dw/t")).containsExactly("3");
        }
        assertThat(warehouse.resolve(".metastore/catalog.json")).content().doesNotContain("MADE");
        assertThat(warehouse.resolve("s3a/ID:MADE")).doesNotExist();
    }

    private static List<String> rowsAt(Engine engine, String path) {
        return engine.query("DROP TABLE IF EXISTS probe; CREATE EXTERNAL TABLE probe (a INT) LOCATION '" + path
                        + "'; SELECT * FROM probe")
                .lines();
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(warehouse.resolve(name).getParent());
        Files.writeString(warehouse.resolve(name), text);
    }
}
