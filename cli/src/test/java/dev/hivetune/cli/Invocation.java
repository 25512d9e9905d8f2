package dev.hivetune.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** One run of the command line in this process, with what it printed. */
public record Invocation(int exitCode, ByteArrayOutputStream outBytes, String err) {
    public static Invocation of(Path workingFolder, String... arguments) {
        return withInput("", workingFolder, arguments);
    }

    public static Invocation withInput(String input, Path workingFolder, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                new PrintStream(out, true, StandardCharsets.UTF_8),
                new PrintStream(err, true, StandardCharsets.UTF_8),
                workingFolder);
        return new Invocation(Main.run(console, arguments), out, err.toString(StandardCharsets.UTF_8));
    }

    public String out() {
        return outBytes.toString(StandardCharsets.UTF_8);
    }
}
