package dev.hivetune.hivetests.manual;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.Main;
import dev.hivetune.hivetests.HiveServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A reader's terminal: one bash, whose functions {@code hivetune} and {@code mvn} call back into this process. Every
 * HiveServer2 URL becomes that of the tests' own Hive 4.
 */
final class Shell implements AutoCloseable {
    private static final Pattern SERVER_URL = Pattern.compile("jdbc:hive2://[^\\s'\"]*");

    record Outcome(int exitCode, String output) {
        @Override
        public String toString() {
            return "exit code " + exitCode + " after\n" + output;
        }
    }

    private final Path folder;
    private final Path exchange;
    private final Process bash;
    private final PrintStream input;
    private final BufferedReader requests;

    /** Commands start in {@code folder}. Their output passes through files in {@code exchange}. */
    Shell(Path folder, Path exchange) throws IOException {
        this.folder = folder;
        this.exchange = exchange;
        ProcessBuilder builder =
                new ProcessBuilder("bash").directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("exchange", exchange.toString());
        bash = builder.start();
        input = new PrintStream(bash.getOutputStream(), true, StandardCharsets.UTF_8);
        requests = bash.inputReader(StandardCharsets.UTF_8);
        try (InputStream functions = Shell.class.getResourceAsStream("functions.bash")) {
            functions.transferTo(input);
        }
    }

    void save(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    Outcome run(String command) throws IOException {
        Files.writeString(
                exchange.resolve("command"), SERVER_URL.matcher(command).replaceAll(url -> HiveServer.HIVE4.url()));
        input.println("run_command");
        while (true) {
            String[] request = requireNonNull(requests.readLine(), "bash ended in: " + command)
                    .split(" ", 2);
            if (request[0].equals("done")) {
                return new Outcome(Integer.parseInt(request[1]), Files.readString(exchange.resolve("output")));
            }
            input.println(answer(request[0], Path.of(request[1])));
        }
    }

    private static int answer(String program, Path call) throws IOException {
        List<String> words = Pattern.compile("\0")
                .splitAsStream(Files.readString(call.resolve("words")))
                .toList();
        List<String> arguments = words.subList(1, words.size());
        try (InputStream in = Files.newInputStream(call.resolve("in"));
                PrintStream out = appendingTo(call.resolve("out"));
                PrintStream err = appendingTo(call.resolve("err"))) {
            return program.equals("mvn")
                    ? checkMaven(arguments, err)
                    : Main.run(new Console(in, out, err, Path.of(words.get(0))), arguments.toArray(String[]::new));
        }
    }

    /** A build cannot run inside itself, so only the modules and tests that it names are looked for. */
    private static int checkMaven(List<String> arguments, PrintStream err) throws IOException {
        Matcher named = Pattern.compile("(?:-pl |-Dtest=)([\\w/-]+)").matcher(String.join(" ", arguments));
        while (named.find()) {
            String name = named.group(1);
            if (ManualTest.projectFiles()
                    .noneMatch(file -> file.endsWith(name + "/pom.xml") || file.endsWith(name + ".java"))) {
                err.println("there is no module or test " + name);
                return 2;
            }
        }
        return 0;
    }

    private static PrintStream appendingTo(Path file) throws IOException {
        return new PrintStream(Files.newOutputStream(file, StandardOpenOption.APPEND), true, StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        input.close();
        bash.onExit().join();
    }
}
