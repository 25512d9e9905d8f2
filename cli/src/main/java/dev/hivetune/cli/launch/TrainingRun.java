package dev.hivetune.cli.launch;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.Main;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Does what users commonly do, while Java records the classes that it loads for a class-data archive. */
public final class TrainingRun {
    private static final List<List<String>> COMMANDS = List.of(
            List.of("check", "."),
            List.of("check", "--format", "json", "training.hql"),
            List.of("rank", "."),
            List.of("run", "--hivevar", "day=2020-01-31", "--memory", "1g", "-f", "training.hql"),
            List.of("run", "--outputformat=tsv2", "--showHeader=false", "-e", "SELECT * FROM web.visits"),
            List.of("optimize", "--diff", "--report", "report.html", "training.hql"));

    private TrainingRun() {}

    /** Takes an empty folder to work in. */
    public static void main(String[] arguments) throws IOException {
        System.exit(train(Path.of(arguments[0]), System.err));
    }

    static int train(Path folder, PrintStream errors) throws IOException {
        for (String name : List.of("training.hql", "training.sh")) {
            try (InputStream script = requireNonNull(TrainingRun.class.getResourceAsStream(name))) {
                Files.copy(script, folder.resolve(name));
            }
        }
        // Also keeps out any other that lies above the folder.
        Files.writeString(folder.resolve("hivetune.toml"), "target = 'hive4'\n");
        Console console = new Console(
                InputStream.nullInputStream(), new PrintStream(OutputStream.nullOutputStream()), errors, folder);
        for (List<String> command : COMMANDS) {
            if (Main.run(console, command.toArray(String[]::new)) > ExitCode.FOUND) {
                return ExitCode.ERROR;
            }
        }
        return ExitCode.DONE;
    }
}
