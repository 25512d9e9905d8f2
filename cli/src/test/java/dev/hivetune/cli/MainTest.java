package dev.hivetune.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    @TempDir
    Path folder;

    @Test
    void withoutArgumentsItListsTheCommands() {
        Invocation bare = Invocation.of(folder);
        assertThat(bare.exitCode()).isEqualTo(ExitCode.ERROR);
        assertThat(bare.err()).containsSubsequence("optimize", "check", "run", "rules");
    }

    @Test
    void aMistypedCommandGetsAGuess() {
        assertThat(Invocation.of(folder, "optimze", "a.hql").err()).endsWith("Did you mean optimize?\n");
    }

    @Test
    void aWrongChoiceIsAnsweredWithTheRightOnes() {
        assertThat(Invocation.of(folder, "check", "a.hql", "--format", "xml").err())
                .startsWith("hivetune: --format takes one of text, json, json-summary, sarif, not 'xml'\n");
    }

    @Test
    void anErrorOfJavasEndsInOneLineAndNotInTheCodeForFindings() {
        InputStream tooLarge = new InputStream() {
            @Override
            public int read() {
                throw new OutOfMemoryError();
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return read();
            }
        };
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        PrintStream both = new PrintStream(printed, true, StandardCharsets.UTF_8);

        assertThat(Main.run(new Console(tooLarge, both, both, folder), "run", "-f", "-"))
                .isEqualTo(ExitCode.ERROR);
        assertThat(printed.toString(StandardCharsets.UTF_8)).hasLineCount(1).contains("out of memory", "-Xmx");
    }
}
