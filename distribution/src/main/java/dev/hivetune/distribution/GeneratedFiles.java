package dev.hivetune.distribution;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import picocli.AutoComplete;

/** Writes the shell completion and the third-party notices, both from what is on the class path. */
public final class GeneratedFiles {
    private GeneratedFiles() {}

    /** Takes the folder to write to, in which Maven has left libraries.txt. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Console console = new Console(System.in, System.out, System.err, folder);
        Files.writeString(
                Files.createDirectories(folder.resolve("completion")).resolve("hivetune.bash"),
                AutoComplete.bash("hivetune", Main.commandLine(console, List.of())));

        List<Jar> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.endsWith(".jar") && !new File(entry).getName().startsWith("hivetune-")) {
                jars.add(Jar.read(Path.of(entry)));
            }
        }
        jars.sort(Comparator.comparing(Jar::name));
        Files.writeString(
                folder.resolve("THIRD-PARTY-NOTICES.txt"),
                Notices.of(Files.readString(folder.resolve("libraries.txt")), jars));
    }
}
