package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.local.warehouse.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A script must not change anything outside the warehouse, however it gets there. */
class UsersFilesTest {
    @TempDir
    Path folder;

    private Path warehouse;
    private Path outside;

    @BeforeEach
    void makeTheUsersFolder() throws IOException {
        warehouse = Files.createDirectory(folder.resolve("w"));
        outside = Files.createDirectories(folder.resolve("w-mine/p=1")).getParent();
        Files.writeString(outside.resolve("p=1/rows"), "1\n");
        Files.createSymbolicLink(warehouse.resolve("link"), outside);
        Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("allowed")).resolve("link"), outside);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT OVERWRITE LOCAL DIRECTORY '${out}' SELECT 2",
                "INSERT OVERWRITE LOCAL DIRECTORY '${out}/new' SELECT 2",
                "INSERT OVERWRITE DIRECTORY 'file://${out}/p=1' SELECT 2",
                "INSERT OVERWRITE LOCAL DIRECTORY '${top}/allowed/../w-mine' SELECT 2",
                "INSERT OVERWRITE LOCAL DIRECTORY '${top}/allowed/link/p=1' SELECT 2",
                "INSERT OVERWRITE DIRECTORY '/link' SELECT 2",
                "INSERT OVERWRITE DIRECTORY '/a/../../w-mine' SELECT 2",
                "INSERT OVERWRITE DIRECTORY 'hdfs://host/../w-mine' SELECT 2",
                "CREATE TABLE t (a INT) LOCATION 'file:${out}/p=1'; INSERT INTO t VALUES (2)",
                "CREATE TABLE t (a INT) LOCATION 'file:${out}/p=1'; TRUNCATE TABLE t",
                "CREATE TABLE t (a INT) LOCATION '/link/p=1'; DROP TABLE t",
                "CREATE EXTERNAL TABLE t (a INT) LOCATION 'file:${out}' TBLPROPERTIES ('external.table.purge'='true'); DROP TABLE t",
                "CREATE TABLE t (a INT) PARTITIONED BY (p INT); ALTER TABLE t ADD PARTITION (p=1) LOCATION 'file:${out}'; DROP TABLE t",
                "CREATE TABLE link (a INT) PARTITIONED BY (p INT); MSCK REPAIR TABLE link; ALTER TABLE link DROP PARTITION (p=1)",
                "CREATE TABLE link (a INT) PARTITIONED BY (p INT); INSERT OVERWRITE TABLE link VALUES (2, 1)",
                "CREATE TABLE link (a INT) PARTITIONED BY (p INT); MSCK REPAIR TABLE link; ALTER TABLE link PARTITION (p=1) RENAME TO PARTITION (p=2)",
                "CREATE DATABASE d LOCATION 'file:${out}'; CREATE TABLE d.t (a INT) LOCATION '/link/p=1'; DROP DATABASE d CASCADE",
                "CREATE TABLE t (a INT); LOAD DATA INPATH 'file:${out}/p=1/rows' INTO TABLE t",
                "CREATE TABLE t (a INT); LOAD DATA INPATH '/link/p=1' INTO TABLE t"
            })
    void refusesToChangeThem(String script) throws IOException {
        try (Engine engine = open(folder.resolve("allowed"))) {
            assertThatThrownBy(() -> engine.run(script))
                    .isInstanceOf(EngineException.class)
                    .hasMessageMatching(".*(outside the warehouse|out of its file system).*");
        }
        assertUntouched();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE EXTERNAL TABLE t (a INT) LOCATION 'file:${out}'; DROP TABLE t",
                "CREATE EXTERNAL TABLE t (a INT) LOCATION 'file:${out}/missing'",
                "CREATE TABLE t (a INT) LOCATION '${out}'; INSERT OVERWRITE TABLE t VALUES (2); DROP TABLE t",
                "CREATE TABLE link (a INT); DROP TABLE link",
                "CREATE TABLE t (a INT); LOAD DATA LOCAL INPATH '${out}/*/r*' INTO TABLE t; TRUNCATE TABLE t",
                "CREATE DATABASE d LOCATION 'file:${out}'; DROP DATABASE d",
                "CREATE TABLE t (a INT) PARTITIONED BY (p STRING); INSERT OVERWRITE TABLE t VALUES (2, '/../../../w-mine')"
            })
    void runsWithoutTouchingThem(String script) throws IOException {
        try (Engine engine = open()) {
            engine.run(script);
        }
        assertUntouched();
    }

    @ParameterizedTest
    @ValueSource(strings = {"LOCAL DIRECTORY '${top}'", "LOCAL DIRECTORY '${top}/w/.metastore/x'"})
    void theCatalogIsOutOfReachToo(String place) {
        try (Engine engine = open(folder)) {
            assertThatThrownBy(() -> engine.run("INSERT OVERWRITE " + place + " SELECT 1"))
                    .hasMessageContaining("the warehouse's catalog");
        }
    }

    @Test
    void aWritableFolderMayChange() throws IOException {
        try (Engine engine = open(outside)) {
            engine.run(
                    "INSERT OVERWRITE LOCAL DIRECTORY '${out}' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT 2, NULL, array(3, 4)");
        }
        assertThat(Folders.children(outside)).containsExactly(outside.resolve("000000_0"));
        assertThat(outside.resolve("000000_0")).hasContent("2,\\N,3\u00024");
    }

    private Engine open(Path... writable) {
        return LocalEngine.open(EngineOptions.in(warehouse)
                .withWritable(writable)
                .withVariable("out", outside.toString())
                .withVariable("top", folder.toString()));
    }

    private void assertUntouched() throws IOException {
        try (Stream<Path> files = Files.walk(outside)) {
            assertThat(files).containsExactly(outside, outside.resolve("p=1"), outside.resolve("p=1/rows"));
        }
        assertThat(outside.resolve("p=1/rows")).hasContent("1");
    }
}
