package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptSizeTest {
    @TempDir
    Path folder;

    @Test
    void endlessInputIsRefusedAtTheLimit() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return ' ';
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                Arrays.fill(buffer, offset, offset + length, (byte) ' ');
                return length;
            }
        };
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream both = new PrintStream(printed, true, StandardCharsets.UTF_8);
        assertThat(Main.run(new Console(endless, both, both, folder), "check", "-"))
                .isEqualTo(2);
        assertThat(printed.toString(StandardCharsets.UTF_8)).contains("<stdin> is larger than the 64 MB");
    }

    /** A tenth of 20 MB in a tenth of a gigabyte. */
    @Test
    void aLongStatementTakesLittleMemory() throws Exception {
        String rows = "insert into t values " + "(123456, 'name 123456', 12.5),\n".repeat(68_000) + "(1, '', 1)";
        assertThat(checkInLittleMemory(rows, ExitCode.DONE)).contains("No findings.");
    }

    @Test
    void whatWouldFillTheMemoryIsRefusedUnread() throws Exception {
        assertThat(checkInLittleMemory("select 1;\n".repeat(400_000), ExitCode.ERROR))
                .contains("large.hql:1:1", "do not fit in Java's memory", "-Xmx");
    }

    private String checkInLittleMemory(String text, int exitCode) throws Exception {
        Path script = Files.writeString(folder.resolve("large.hql"), text);
        Process check = new ProcessBuilder(Invocation.inNewProcess(List.of("-Xmx100m"), "check", script.toString()))
                .redirectErrorStream(true)
                .start();
        String printed = new String(check.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(check.waitFor()).as(printed).isEqualTo(exitCode);
        return printed;
    }
}
