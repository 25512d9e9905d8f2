package dev.hivetune.engine.local.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.stored.Location;
import dev.hivetune.catalog.stored.Metastore;
import dev.hivetune.catalog.stored.StoredDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitTest {
    private static final Location TABLE = Location.WAREHOUSE.child("t");
    private static final Metastore NEXT =
            Metastore.EMPTY.with(new StoredDatabase("next", TABLE, Optional.empty(), Map.of()));

    @TempDir
    Path folder;

    /** A process that is killed leaves just the files that it had made so far, so stopping short stands for it. */
    @Test
    void aCrashAfterAnyStepOfACommitOrOfItsRecoveryLeavesAllAsItWas() throws IOException {
        int steps = crash(folder.resolve("count"), 0, 0);
        assertThat(steps).isGreaterThan(8);
        for (int applied = 0; applied <= steps; applied++) {
            for (int undone = 0; undone <= applied; undone += 2) {
                Path top = folder.resolve(applied + "-" + undone);
                crash(top, applied, undone);
                try (Warehouse next = open(top)) {
                    assertThat(next.metastore()).isEqualTo(Metastore.EMPTY);
                }
                assertThat(content(top))
                        .containsExactly(
                                "out/0=old", "w/gone/0=old", "w/t/.keep=old", "w/t/p=1/0=old", "w/t/p=2/0=old");
                assertThat(top.resolve("w/t/p=3")).doesNotExist();
            }
        }
    }

    @Test
    void aCrashRightAfterTheCommitLeavesAllNew() throws IOException {
        try (Warehouse crashing = open(filled(folder))) {
            plan(crashing, folder).finish(NEXT);
        }
        try (Warehouse next = open(folder)) {
            assertThat(next.metastore()).isEqualTo(NEXT);
        }
        assertThat(content(folder))
                .containsExactly(
                        "out/0=new",
                        "w/t/.keep=old",
                        "w/t/p=1/0=new",
                        "w/t/p=2/0=old",
                        "w/t/p=2/0_copy_1=new",
                        "w/t/p=3/q=1/0=new");
    }

    @Test
    void aStepThatFailsTakesBackTheOthers() throws IOException {
        try (Warehouse warehouse = open(filled(folder))) {
            try (Commit commit = plan(warehouse, folder)) {
                Files.writeString(folder.resolve("w/t/p=3"), "in the way");
                assertThatThrownBy(() -> commit.finish(NEXT)).isInstanceOf(IOException.class);
            }
            assertThat(warehouse.metastore()).isEqualTo(Metastore.EMPTY);
        }
        assertThat(content(folder))
                .containsExactly(
                        "out/0=old",
                        "w/gone/0=old",
                        "w/t/.keep=old",
                        "w/t/p=1/0=old",
                        "w/t/p=2/0=old",
                        "w/t/p=3=in the way");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"formatVersion": 2, "metastore": 7} | has format version 2
            {"formatVersion": 1, "metast         | is damaged
            {"formatVersion": 1, "metastore": {}} | is damaged
            ''                                   | is damaged
            """)
    void aCatalogThatCannotBeReadIsLeftAlone(String text, String message) throws IOException {
        Path catalog = Files.createDirectories(folder.resolve("w/.metastore")).resolve("catalog.json");
        Files.writeString(catalog, text);
        assertThatThrownBy(() -> open(folder))
                .isInstanceOf(WarehouseException.class)
                .hasMessageContaining(message);
        assertThat(catalog).hasContent(text);
    }

    private static int crash(Path top, int applied, int undone) throws IOException {
        try (Warehouse warehouse = open(filled(top))) {
            List<Journal.Step> steps = plan(warehouse, top).prepare(NEXT);
            for (Journal.Step step : steps.subList(0, applied)) {
                step.apply(top.resolve("w"));
            }
            for (int i = applied - 1; i >= applied - undone; i--) {
                Journal.Step step = steps.get(i);
                if (step.from().isEmpty()) {
                    Files.delete(top.resolve("w").resolve(step.to()));
                } else {
                    new Journal.Step(Optional.of(step.to()), step.from().get(), Optional.empty())
                            .apply(top.resolve("w"));
                }
            }
            return steps.size();
        }
    }

    private static Commit plan(Warehouse warehouse, Path top) throws IOException {
        Commit commit = warehouse.begin();
        Location outside = new Location(true, top.resolve("out").toString());
        commit.clear(TABLE.child("p=1"));
        commit.clear(outside);
        commit.remove(Location.WAREHOUSE.child("gone"));
        for (Location target : List.of(TABLE.child("p=1"), TABLE.child("p=2"), outside, TABLE.child("p=3/q=1"))) {
            commit.add(Files.writeString(commit.stage(target).resolve("0"), "new"), target);
        }
        return commit;
    }

    private static Path filled(Path top) throws IOException {
        for (String name : List.of("w/t/p=1/0", "w/t/p=2/0", "w/t/.keep", "w/gone/0", "out/0")) {
            Files.createDirectories(top.resolve(name).getParent());
            Files.writeString(top.resolve(name), "old");
        }
        return top;
    }

    private static Warehouse open(Path top) throws IOException {
        Warehouse warehouse = new Warehouse(
                top.resolve("w"), List.of(top.resolve("out")), new Warehouse.Waiting(notice -> {}, () -> true));
        warehouse.attach();
        return warehouse;
    }

    /** Every file but the catalog and the lock, so that leftovers show too. */
    private static List<String> content(Path top) throws IOException {
        List<String> content = new ArrayList<>();
        try (Stream<Path> files = Files.walk(top)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                if (!file.getParent().endsWith(".metastore")) {
                    content.add(top.relativize(file) + "=" + Files.readString(file));
                }
            }
        }
        return content;
    }
}
