package dev.hivetune.cli.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void progressAppearsAfterASecondAndMakesWayForOutput() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream terminal = new PrintStream(bytes, true, StandardCharsets.UTF_8);
        try (Progress progress = new Progress(terminal, false)) {
            long before = System.nanoTime();
            progress.show("statement 1");
            progress.draw(before);
            assertThat(bytes.size()).isZero();
            progress.draw(before + TimeUnit.HOURS.toNanos(1));
            progress.hiddenFor(() -> terminal.print("row"));
        }
        assertThat(bytes.toString(StandardCharsets.UTF_8))
                .matches("\r\033\\[Kstatement 1: \\d+ s \\(Ctrl-C cancels\\)\r\033\\[Krow");
    }
}
