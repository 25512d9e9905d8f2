package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.files.Exclusions;
import dev.hivetune.cli.options.TeamDefaults;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files and folders that a command is given, and {@code --exclude}. */
final class ScriptPaths {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Scripts, folders of them, or - for standard input.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description =
                    "Skip what this .gitignore pattern matches in a folder. Repeatable. Replaces exclude in hivetune.toml.")
    private List<String> excluded = new ArrayList<>();

    List<String> list() {
        return paths;
    }

    Exclusions exclusions(TeamDefaults defaults, Console console) {
        return excluded.isEmpty() ? defaults.exclusions() : new Exclusions(console.workingFolder(), excluded);
    }
}
