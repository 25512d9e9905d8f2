package dev.hivetune.cli;

import dev.hivetune.syntax.Source;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The DDL that holds before the scripts start. */
public final class SchemaOption {
    @Option(names = "--schema", paramLabel = "PATH", description = "A file of DDL, or a folder of them. Repeatable.")
    private List<String> paths = new ArrayList<>();

    public List<Source> read(TeamDefaults defaults, Console console, Charset encoding) {
        return ScriptFile.find(paths.isEmpty() ? defaults.paths("schema") : paths, console, encoding).stream()
                .map(ScriptFile::read)
                .toList();
    }
}
