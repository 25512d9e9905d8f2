package dev.hivetune.cli.generate;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.analysis.WarehouseFiles;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.Options;
import dev.hivetune.report.ReadingGaps;
import dev.hivetune.rewrite.Rule;
import dev.hivetune.syntax.Source;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files that a generator reads beside the DDL. */
record GeneratorFiles(
        Console console, TeamDefaults defaults, SessionOptions session, Settings settings, List<Source> ddl) {
    Source read(String name) {
        return ScriptFile.named(name, console, session.encoding(defaults)).read();
    }

    /** Runs a collector on the scripts at the paths, or if none is given on those of the schema. Empty if there are no scripts. */
    Optional<ReadingGaps> collect(List<String> paths, Rule collector) {
        List<String> searched = paths.isEmpty() ? schemaFiles() : paths;
        if (searched.isEmpty()) {
            return Optional.empty();
        }
        ScriptFiles scripts = ScriptFiles.find(searched, defaults.exclusions(), console, session.encoding(defaults));
        Options options = new Options(settings, ddl, List.of(), Map.of(), Statistics.NONE);
        return Optional.of(new WarehouseFiles(scripts, options, session.conventions(defaults), List.of())
                .collect(List.of(collector), paths.isEmpty() ? withoutMessages() : console));
    }

    /** A pipe cannot be read a second time. */
    private List<String> schemaFiles() {
        return ddl.stream()
                .map(Source::name)
                .distinct()
                .filter(name -> Files.isRegularFile(console.workingFolder().resolve(name)))
                .toList();
    }

    /** Whatever there is to say about the schema's files was said when they were first read. */
    private Console withoutMessages() {
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        return new Console(console.in(), console.out(), nowhere, console.workingFolder());
    }
}
