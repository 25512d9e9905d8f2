package dev.hivetune.engine.local.warehouse;

import static dev.hivetune.testing.LargeQuery.each;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogFilesTest {
    @TempDir
    Path folder;

    @Test
    void aCatalogOfVersionOneOpensWhole() throws IOException {
        String stored = Samples.resource("engine/catalog-version-1.json");
        Path catalog = write(".metastore/catalog.json", stored);
        write("shop.db/orders/day=2020-01-31/000000_0", "1,2.50\n");
        write("incoming/late/000000_0", "3,1.00,x\n");
        try (Engine engine = LocalEngine.open(folder)) {
            assertThat(engine.query("SELECT id, tags, shop.shout(day) FROM shop.orders ORDER BY id")
                            .lines())
                    .containsExactly("1\tNULL\t2020-01-31", "3\t[\"x\"]\tLATE");
            assertThat(engine.query("SELECT * FROM shop.big").lines()).containsExactly("1\t2.50");
            assertThatThrownBy(() -> engine.run("INSERT INTO shop.orders (id, day) VALUES (0, 'late')"))
                    .hasMessageContaining("CHECK id > 0");
            engine.run("CREATE TABLE brief (a INT); DROP TABLE brief");
        }
        JsonObject rewritten = JsonParser.parseString(Files.readString(catalog)).getAsJsonObject();
        JsonObject view =
                rewritten.getAsJsonObject("metastore").getAsJsonObject("views").getAsJsonObject("shop.big");
        assertThat(view.remove("partitionColumns").getAsJsonArray()).isEmpty();
        assertThat(view.remove("partitions").getAsJsonArray()).isEmpty();
        assertThat(rewritten).isEqualTo(JsonParser.parseString(stored));
    }

    /** Reading the files in the middle of a session finds what a process that was killed there would leave. */
    @Test
    void theChangesToALargeCatalogOutlastACrashAtAnyPointOfFoldingThemIn() throws IOException {
        Path own = folder.resolve("w/.metastore");
        Path crashed = folder.resolve("crashed");
        try (Engine engine = LocalEngine.open(folder.resolve("w"))) {
            engine.run("CREATE TABLE p (v INT) PARTITIONED BY (n INT); ALTER TABLE p ADD "
                    + each(500, "PARTITION (n = #)", " "));
            engine.run("""
                    ALTER TABLE p ADD PARTITION (n = 0);
                    ALTER TABLE p DROP PARTITION (n = 7);
                    ALTER TABLE p PARTITION (n = 9) SET LOCATION '/nine';
                    CREATE DATABASE d;
                    CREATE TABLE d.t (v INT) PARTITIONED BY (n INT);
                    ALTER TABLE d.t ADD PARTITION (n = 1);
                    DROP DATABASE d CASCADE;
                    CREATE VIEW v AS SELECT 1;
                    ALTER VIEW v RENAME TO u;
                    CREATE FUNCTION f AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper'""");
            FileUtils.copyDirectory(
                    own.toFile(), crashed.toFile(), file -> !file.getName().equals("lock"));
        }
        assertThat(own.resolve("changes")).doesNotExist();
        Metastore expected = CatalogFiles.read(own).metastore();
        List<Path> changes = Folders.children(crashed.resolve("changes"));
        assertThat(changes).hasSize(10);
        assertThat(CatalogFiles.read(crashed).metastore()).isEqualTo(expected);
        Files.copy(own.resolve("catalog.json"), crashed.resolve("catalog.json"), StandardCopyOption.REPLACE_EXISTING);
        for (Path change : changes) {
            assertThat(CatalogFiles.read(crashed).metastore()).isEqualTo(expected);
            Files.delete(change);
        }
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }
}
