package dev.hivetune.hivetests;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.engine.remote.RemoteEngine;
import dev.hivetune.engine.remote.RemoteOptions;
import dev.hivetune.engine.remote.Server;
import dev.hivetune.hivetests.remote.Command;
import dev.hivetune.testing.RealData;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code tune} on a script that drops and overwrites tables: stopped, killed midway, and left to finish. */
@Timeout(900)
@DisabledOnOs(OS.WINDOWS)
class KilledTuneTest {
    private static final String TABLES = """
            CREATE DATABASE tuned; USE tuned;
            CREATE TABLE pages AS SELECT stack(2, 'old', 42L, 'older', 7L) AS (page, visitors);
            CREATE TABLE daily (page STRING) PARTITIONED BY (day STRING);
            INSERT INTO daily PARTITION (day = '1') SELECT page FROM pages;
            CREATE TABLE obsolete AS SELECT 1 AS n""";

    /** The second scratch table takes the slow statement, which the last one needs. */
    private static final String SCRIPT = """
            USE tuned;
            DROP TABLE obsolete PURGE;
            INSERT OVERWRITE TABLE pages SELECT page, visitors + 1 FROM pages;
            INSERT OVERWRITE TABLE daily PARTITION (day = '1') %s;
            INSERT OVERWRITE TABLE pages SELECT day, count(DISTINCT page) + count(*) FROM daily GROUP BY day;
            """;

    private static final String QUICK = "SELECT page FROM pages";
    private static final String SLOW_ON_HIVE = "SELECT reflect('java.lang.Thread', 'sleep', visitors * 80) FROM pages";
    private static final String SLOW_EMBEDDED = """
            SELECT sum(a.i * b.i % (c.i + visitors)) FROM pages
            LATERAL VIEW posexplode(split(space(9999), ' ')) a AS i, blank
            CROSS JOIN (SELECT posexplode(split(space(9999), ' ')) AS (i, blank)) b
            CROSS JOIN (SELECT posexplode(split(space(9999), ' ')) AS (i, blank)) c""";

    /** Where an engine keeps the files of the user's tables, and those of temporary ones. */
    private record Site(List<String> options, Path tables, Path scratch, Path folder) {}

    @TempDir
    Path folder;

    @Test
    void theWarehouseIsUntouched() {
        Path warehouse = folder.resolve("warehouse");
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run(TABLES);
        }
        Site site = new Site(
                List.of("--warehouse", warehouse.toString()), warehouse, warehouse.resolve(".metastore"), folder);
        Map<String, String> before = RealData.files(warehouse);

        stop(site, SLOW_EMBEDDED);
        assertThat(RealData.files(warehouse)).isEqualTo(before);

        kill(site, SLOW_EMBEDDED);
        assertThat(RealData.files(warehouse)).containsAllEntriesOf(before);

        // The next session clears away what the killed one left.
        finish(site);
        assertThat(RealData.files(warehouse)).isEqualTo(before);
    }

    @Test
    void theTablesOnEveryServerAreUntouched() {
        HiveServer.onEach(server -> {
            try (Engine engine = RemoteEngine.open(RemoteOptions.on(Server.at(server.url())))) {
                engine.run(TABLES);
                Site site = new Site(
                        List.of("-u", server.url().replace("/default", "/tuned")),
                        server.folder().resolve("warehouse/tuned.db"),
                        server.folder().resolve("scratch"),
                        folder.resolve(server.name()));
                Map<String, Map<String, String>> before = filesOfTables(site);

                assertThat(stop(site, SLOW_ON_HIVE)).noneMatch(KilledTuneTest::holdsRows);

                List<Path> orphans = kill(site, SLOW_ON_HIVE);
                // The server ends the session of a client that is gone.
                await(() -> orphans.stream().noneMatch(KilledTuneTest::holdsRows));

                finish(site);
                assertThat(filesOfTables(site)).isEqualTo(before).containsKeys("daily", "obsolete", "pages");
                assertThat(engine.query("SHOW TABLES").lines()).containsExactly("daily", "obsolete", "pages");
                assertThat(engine.query("SELECT * FROM daily").lines()).containsExactlyInAnyOrder("old\t1", "older\t1");
            }
        });
    }

    /** Without the staging folder beside the tables, which Hive removes some time after the statement that made them. */
    private static Map<String, Map<String, String>> filesOfTables(Site site) {
        return Stream.of(site.tables().toFile().list())
                .filter(name -> !name.contains(".hive-staging"))
                .collect(
                        toMap(name -> name, name -> RealData.files(site.tables().resolve(name))));
    }

    /** A job that is being cancelled may make its staging folder again after the table is gone. */
    private static boolean holdsRows(Path scratchTable) {
        return Stream.ofNullable(scratchTable.toFile().listFiles(File::isFile))
                .flatMap(Stream::of)
                .findAny()
                .isPresent();
    }

    /** Java treats this signal as it does Ctrl-C's, which a build in the background may be set to ignore. */
    private static List<Path> stop(Site site, String slow) {
        List<Path> scratchTables = signal(site, slow, Process::destroy);
        assertThat(site.folder().resolve("err")).content().contains("interrupted; none of your tables was written");
        assertThat(site.folder().resolve("out")).isEmptyFile();
        return scratchTables;
    }

    private static List<Path> kill(Site site, String slow) {
        return signal(site, slow, Process::destroyForcibly);
    }

    /** It gets no signal, so it needs no process of its own. */
    private static void finish(Site site) {
        Command tune = Command.run(site.folder(), prepare(site, QUICK).toArray(String[]::new));
        assertThat(tune.succeeded().err()).contains("measured, 1 row", "of 1 candidate measured");
    }

    /** Signals once the first overwrite is done, and returns the folders of the scratch tables at that time. */
    private static List<Path> signal(Site site, String slow, Consumer<Process> signal) {
        List<Path> older = scratchTables(site.scratch().toFile()).toList();
        Supplier<List<Path>> own = () -> scratchTables(site.scratch().toFile())
                .filter(table -> !older.contains(table))
                .toList();
        Process process = start(site, slow);
        try {
            await(() -> !process.isAlive() || own.get().size() > 1);
            List<Path> written = own.get();
            assertThat(written).hasSizeGreaterThan(1).anyMatch(KilledTuneTest::holdsRows);
            LockSupport.parkNanos(Duration.ofSeconds(1).toNanos());
            signal.accept(process);
            assertThat(process.onExit().join().exitValue()).isGreaterThan(128);
            return written;
        } finally {
            process.destroyForcibly();
        }
    }

    /** Folders come and go meanwhile, which {@link Files#walk} does not bear. */
    private static Stream<Path> scratchTables(File folder) {
        Stream<File> children =
                Stream.ofNullable(folder.listFiles(File::isDirectory)).flatMap(Stream::of);
        return switch (folder.getName()) {
            case "_tmp_space.db" -> children.map(File::toPath);
            case "session" ->
                children.filter(child -> child.getName().startsWith("hivetune_"))
                        .map(File::toPath);
            default -> children.flatMap(KilledTuneTest::scratchTables);
        };
    }

    private static void await(BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(2));
        while (!condition.getAsBoolean()) {
            assertThat(Instant.now()).isBefore(deadline);
            LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
        }
    }

    private static Process start(Site site, String middle) {
        try {
            return Command.inNewProcess(site.folder(), prepare(site, middle))
                    .redirectOutput(site.folder().resolve("out").toFile())
                    .redirectError(site.folder().resolve("err").toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the script, and returns the arguments that tune it. */
    private static List<String> prepare(Site site, String middle) {
        List<String> arguments = new ArrayList<>(List.of(
                "tune",
                "job.hql",
                "--trust-code",
                "--only=distinct-bottleneck",
                "--strategy=distinct-bottleneck=dedup-first"));
        arguments.addAll(site.options());
        try {
            Files.writeString(Files.createDirectories(site.folder()).resolve("job.hql"), SCRIPT.formatted(middle));
            return arguments;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
