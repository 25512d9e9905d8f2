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
public final class Rehearsal {
    private static final List<List<String>> CHECKS =
            List.of(List.of("check", "."), List.of("check", "--format", "json", "rehearsal.hql"));
    private static final List<List<String>> WITH_ENGINE = List.of(
            List.of("run", "--hivevar", "day=2020-01-31", "--memory", "1g", "-f", "rehearsal.hql"),
            List.of("run", "--outputformat=tsv2", "--showHeader=false", "-e", "SELECT * FROM web.visits"),
            List.of("optimize", "--diff", "--report", "report.html", "rehearsal.hql"));

    private Rehearsal() {}

    /** Takes the kind of start, {@code check} or {@code engine}, and an empty folder to work in. */
    public static void main(String[] arguments) throws IOException {
        System.exit(rehearse(arguments[0], Path.of(arguments[1]), System.err));
    }

    static int rehearse(String kind, Path folder, PrintStream errors) throws IOException {
        try (InputStream script = requireNonNull(Rehearsal.class.getResourceAsStream("rehearsal.hql"))) {
            Files.copy(script, folder.resolve("rehearsal.hql"));
        }
        // Also keeps out any other that lies above the folder.
        Files.writeString(folder.resolve("hivetune.toml"), "target = 'hive4'\n");
        Console console = new Console(
                InputStream.nullInputStream(), new PrintStream(OutputStream.nullOutputStream()), errors, folder);
        for (List<String> command : kind.equals("check") ? CHECKS : WITH_ENGINE) {
            if (Main.run(console, command.toArray(String[]::new)) > ExitCode.FOUND) {
                return ExitCode.ERROR;
            }
        }
        return ExitCode.DONE;
    }
}
