package dev.hivetune.cli.options;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.Encodings;
import dev.hivetune.cli.files.Exclusions;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.optimize.Document;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** The DDL that holds before the scripts start. */
public final class SchemaOption {
    @Option(
            names = "--schema",
            paramLabel = "PATH",
            description = "A file with the tables' DDL, or a folder of such files. Repeatable.")
    private List<String> paths = new ArrayList<>();

    public boolean isGiven() {
        return !paths.isEmpty();
    }

    public List<Source> read(TeamDefaults defaults, Console console, Encodings encoding) {
        return read(defaults, console, encoding, failure -> {
            throw new UserError(failure);
        });
    }

    /** A file in a folder that cannot be read is handed to {@code failures}, and its tables stay without DDL. */
    public List<Source> read(TeamDefaults defaults, Console console, Encodings encoding, Consumer<String> failures) {
        List<String> named = paths.isEmpty() ? defaults.paths("schema") : paths;
        ScriptFiles files = ScriptFiles.find(named, Exclusions.none(console.workingFolder()), console, encoding);
        if (!files.failures().isEmpty()) {
            throw new UserError(files.failures().get(0));
        }
        List<Source> scripts = new ArrayList<>();
        for (ScriptFile file : files.list()) {
            try {
                scripts.addAll(Document.alone(file.read()).scripts());
            } catch (UserError e) {
                if (named.contains(file.name())) {
                    throw e;
                }
                failures.accept(String.valueOf(e.getMessage()));
            }
        }
        return scripts;
    }
}
