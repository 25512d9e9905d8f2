package dev.hivetune.engine.local.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.hivetune.catalog.stored.Location;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An overwrite of the files {@code 0} and {@code 1} by a new {@code 0} and {@code 2} is killed, and others come between. */
class RollbackTest {
    private static final int STEPS = 4;
    private static final Map<String, String> OLD = Map.of("0", "old 0", "1", "old 1");

    @TempDir
    Path folder;

    private final List<String> notices = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"w/t, 0, newer", "out/t, 0, newer", "w/t, part-0, newer", "out/t, part-0, newer", "w/t, 0, new"})
    void aNewerResultStaysAsItIsAndTheOldFilesAreKept(String table, String name, String text) throws Exception {
        for (boolean firstVersion : List.of(false, true)) {
            for (int applied = 1; applied <= STEPS; applied++) {
                Path top = crash(table, applied, firstVersion);
                Thread.sleep(40);
                FileUtils.cleanDirectory(top.resolve(table).toFile());
                Files.writeString(top.resolve(table).resolve(name), text);
                recover(top, true);
                assertThat(notices).anyMatch(notice -> notice.contains("conflict") && notice.contains(table + "/0"));
                recover(top, true);
                assertThat(notices).isEmpty();
                assertThat(files(top.resolve(table))).isEqualTo(Map.of(name, text));
                assertThat(files(top)).containsValue("old 0");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withNothingChangedAllGoesBack(boolean firstVersion) throws IOException {
        for (int applied = 0; applied <= STEPS; applied++) {
            Path top = crash("out/t", applied, firstVersion);
            recover(top, true);
            assertThat(files(top.resolve("out"))).isEqualTo(Map.of("t/0", "old 0", "t/1", "old 1"));
            assertThat(notices).isEmpty();
        }
    }

    @Test
    void aFileThatWasAddedStaysBesideTheOldOnes() throws IOException {
        Path top = crash("w/t", STEPS, false);
        Files.writeString(top.resolve("w/t/extra"), "added");
        recover(top, false);
        assertThat(files(top.resolve("w/t"))).isEqualTo(Map.of("0", "old 0", "1", "old 1", "extra", "added"));
    }

    @Test
    void aFileThatWasEditedStaysThoughItsSizeAndTimeAreTheSame() throws IOException {
        Path top = crash("w/t", STEPS, false);
        Path file = top.resolve("w/t/0");
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(Files.writeString(file, "NEW"), time);
        recover(top, false);
        assertThat(files(top.resolve("w/t"))).isEqualTo(Map.of("0", "NEW"));
    }

    @Test
    void theFilesOfAFolderThatIsGoneAreKept() throws IOException {
        Path top = crash("w/t", STEPS, false);
        Folders.delete(top.resolve("w/t"));
        recover(top, false);
        assertThat(top.resolve("w/t")).doesNotExist();
        assertThat(notices).anyMatch(notice -> notice.endsWith("unfinished/1/2"));
        assertThat(top.resolve("w/.metastore/unfinished/1/2")).hasContent("old 1");
    }

    @Test
    void nothingOutsideChangesUntilARunMayWriteThere() throws IOException {
        for (int applied = 1; applied <= STEPS; applied++) {
            Path top = crash("out/t", applied, false);
            Map<String, String> left = files(top.resolve("out"));
            try (Engine engine = LocalEngine.open(top.resolve("w"))) {
                engine.run("CREATE TABLE other AS SELECT 1");
                assertThatThrownBy(() -> engine.run("CREATE EXTERNAL TABLE t (a STRING) LOCATION 'file:"
                                + top.resolve("out/t") + "'; SELECT * FROM t"))
                        .hasMessageContaining("half changed")
                        .hasMessageContaining("--writable " + top.resolve("out"));
            }
            assertThat(files(top.resolve("out"))).isEqualTo(left);
            recover(top, true);
            assertThat(files(top.resolve("out"))).isEqualTo(Map.of("t/0", "old 0", "t/1", "old 1"));
            assertThat(top.resolve("w/.metastore/unfinished")).isEmptyDirectory();
        }
    }

    @Test
    void aLinkThatNowLeadsOutsideIsNotFollowed() throws IOException {
        Path top = crash("w/t", 2, false);
        Files.delete(top.resolve("w/t"));
        Files.createSymbolicLink(top.resolve("w/t"), Files.createDirectory(top.resolve("mine")));
        recover(top, false);
        assertThat(top.resolve("mine")).isEmptyDirectory();
        assertThat(notices).anyMatch(notice -> notice.contains("half changed"));
    }

    @Test
    void aCopyOfTheWarehouseRecoversToo() throws IOException {
        Path copy = folder.resolve("copy");
        FileUtils.copyDirectory(crash("w/t", STEPS, false).toFile(), copy.toFile());
        try (Stream<Path> all = Files.walk(copy)) {
            for (Path file : all.toList()) {
                Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            }
        }
        recover(copy, false);
        assertThat(files(copy.resolve("w/t"))).isEqualTo(OLD);
    }

    @Test
    void aRenamedTableGoesBackOnlyWithItsOwnFiles() throws IOException {
        Path top = filled("w/t");
        try (Warehouse warehouse = open(top, false)) {
            Commit commit = warehouse.begin();
            commit.move(Location.WAREHOUSE.child("t"), Location.WAREHOUSE.child("u"));
            commit.prepare(warehouse.metastore()).get(0).apply(top.resolve("w"));
        }
        Files.writeString(top.resolve("w/u/0"), "another's");
        recover(top, false);
        assertThat(top.resolve("w/u/0")).hasContent("another's");
        assertThat(notices).anyMatch(notice -> notice.contains("w/u is not what the statement put there"));
    }

    private Path crash(String table, int applied, boolean firstVersion) throws IOException {
        Path top = filled(table);
        try (Warehouse warehouse = open(top, true)) {
            Commit commit = warehouse.begin();
            Location location = new Location(true, top.resolve(table).toString());
            Path stage = commit.stage(location);
            commit.clear(location);
            commit.add(Files.writeString(stage.resolve("0"), "new"), location);
            commit.add(Files.writeString(stage.resolve("2"), "new"), location);
            List<Journal.Step> steps = commit.prepare(warehouse.metastore());
            assertThat(steps).hasSize(STEPS);
            for (Journal.Step step : steps.subList(0, applied)) {
                step.apply(top.resolve("w"));
            }
        }
        if (firstVersion) {
            Path file = top.resolve("w/.metastore/work/journal.json");
            JsonObject journal = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
            journal.keySet().retainAll(List.of("workFolders", "steps"));
            journal.getAsJsonArray("steps")
                    .forEach(step -> step.getAsJsonObject().remove("placed"));
            Files.writeString(file, journal.toString());
        }
        return top;
    }

    private Path filled(String table) throws IOException {
        Path top = Files.createTempDirectory(folder, "case").toRealPath();
        for (Map.Entry<String, String> file : OLD.entrySet()) {
            Files.writeString(Files.createDirectories(top.resolve(table)).resolve(file.getKey()), file.getValue());
        }
        return top;
    }

    private void recover(Path top, boolean writable) throws IOException {
        notices.clear();
        open(top, writable).close();
    }

    private Warehouse open(Path top, boolean writable) throws IOException {
        Warehouse warehouse = new Warehouse(
                top.resolve("w"),
                writable ? List.of(top.resolve("out")) : List.of(),
                new Warehouse.Waiting(notices::add, () -> true));
        warehouse.attach();
        return warehouse;
    }

    private static Map<String, String> files(Path top) throws IOException {
        Map<String, String> content = new TreeMap<>();
        try (Stream<Path> all = Files.walk(top)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                content.put(top.relativize(file).toString(), Files.readString(file));
            }
        }
        return content;
    }
}
