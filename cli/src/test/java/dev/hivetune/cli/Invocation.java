package dev.hivetune.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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

    /** The command line that starts hivetune in a process of its own, with the launcher's options and these. */
    public static List<String> inNewProcess(List<String> javaOptions, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-opens=java.base/java.net=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-XX:TieredStopAtLevel=1"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    public String out() {
        return outBytes.toString(StandardCharsets.UTF_8);
    }
}
