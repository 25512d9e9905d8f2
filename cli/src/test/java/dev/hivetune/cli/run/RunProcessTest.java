package dev.hivetune.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Invocation;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.local.LocalEngine;
import dev.hivetune.engine.local.warehouse.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process can show: locks between processes, signals and a write that the system refuses. */
@Timeout(120)
@DisabledOnOs(OS.WINDOWS)
class RunProcessTest {
    private static final String ENDLESS_OVERWRITE = """
            SELECT 'started';
            INSERT OVERWRITE TABLE t SELECT a.n + b.n + c.n FROM numbers a, numbers b, numbers c""";

    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();

    @BeforeEach
    void makeTheTables() {
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run(
                    "CREATE TABLE t AS SELECT 42 AS n; CREATE TABLE numbers AS SELECT posexplode(split(space(9999), ' ')) AS (n, blank)");
        }
    }

    @AfterEach
    void endWhatIsLeft() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    void aSecondProcessWaitsAndFindsTheTableWholeAfterTheFirstIsKilled() throws Exception {
        Process writer = startWriting();
        Process reader = start("", "SELECT * FROM t");
        assertThat(reader.errorReader().readLine()).contains("another hivetune process", "waiting");
        writer.destroyForcibly();
        assertThat(reader.inputReader().lines()).containsExactly("42");
        assertThat(reader.waitFor()).isZero();
        assertThat(folder.resolve(".metastore/work")).doesNotExist();
    }

    @Test
    void aSignalCancelsAndTidiesUp() throws Exception {
        Process writer = startWriting();
        // Java treats this signal as it does Ctrl-C's, which a build in the background may be set to ignore.
        writer.toHandle().destroy();
        assertThat(writer.errorReader().lines().toList()).first().asString().endsWith("2:1: error: cancelled");
        assertThat(writer.waitFor()).isNotZero();
        assertOldAndTidy();
    }

    @Test
    void aWriteThatRunsOutOfRoomLeavesTheOldRows() throws Exception {
        Path old = Files.writeString(
                Files.createDirectory(folder.resolve("export")).resolve("000000_0"), "7");
        // The limit must let DuckDB's driver unpack its library.
        Process writer = start(
                "ulimit -f 160000;",
                ENDLESS_OVERWRITE
                        .replace("a.n + b.n + c.n", "space(9999 + b.n * 0)")
                        .replace("TABLE t", "DIRECTORY '/export'"));
        assertThat(writer.errorReader().lines().toList())
                .first()
                .asString()
                .contains("error: cannot write the rows: File too large");
        assertThat(writer.waitFor()).isEqualTo(2);
        assertThat(old).hasContent("7");
        assertOldAndTidy();
    }

    @Test
    void noRoomForDuckDbsLibraryIsNamedAsTheCause() throws Exception {
        Process reader = start("ulimit -f 1000;", "SELECT * FROM t");

        assertThat(reader.errorReader().lines().toList())
                .anyMatch(line -> line.contains("1:1: error: DuckDB did not start: its library could not be unpacked"))
                .noneMatch(line -> line.contains("internal error"));
        assertThat(reader.waitFor()).isEqualTo(2);
    }

    private void assertOldAndTidy() throws IOException {
        assertThat(folder.resolve("t/000000_0")).hasContent("42");
        assertThat(Folders.children(folder.resolve(".metastore")))
                .map(path -> path.getFileName().toString())
                .containsExactly("catalog.json", "lock", "volumes");
    }

    /** Returns once new rows are being staged. */
    private Process startWriting() throws Exception {
        Process writer = start("", ENDLESS_OVERWRITE);
        assertThat(writer.inputReader().readLine()).isEqualTo("started");
        while (writer.isAlive() && Files.notExists(folder.resolve(".metastore/work/0/000000_0"))) {
            Thread.sleep(10);
        }
        return writer;
    }

    private Process start(String limits, String script) throws IOException {
        List<String> command = new ArrayList<>(List.of("sh", "-c", limits + " exec \"$@\"", "sh"));
        command.addAll(Invocation.inNewProcess(
                List.of("-Djava.io.tmpdir=" + folder),
                "run",
                "--warehouse",
                folder.toString(),
                "--outputformat=tsv2",
                "--showHeader=false",
                "--silent",
                "-e",
                script));
        Process process = new ProcessBuilder(command).start();
        processes.add(process);
        return process;
    }
}
