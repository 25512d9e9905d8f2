package dev.hivetune.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingRunTest {
    /** The launcher ignores a failure, which would only show as slower starts. */
    @Test
    void runsToItsEnd(@TempDir Path folder) throws IOException {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int code = TrainingRun.train(folder, new PrintStream(errors, true, StandardCharsets.UTF_8));
        assertThat(code).as(errors.toString(StandardCharsets.UTF_8)).isZero();
    }
}
