package dev.hivetune.cli.analysis;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.files.Exclusions;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.SchemaOption;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.StatisticsOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.Options;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands take that read many files as one warehouse, and put them to no rule. */
final class WarehouseOptions {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Scripts, folders of them, or - for standard input.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Leave this out of folders, as a line of .gitignore would. Repeatable.")
    private List<String> excluded = new ArrayList<>();

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final StatisticsOptions statistics = new StatisticsOptions();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    WarehouseFiles files(Console console) {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        Exclusions exclusions = excluded.isEmpty()
                ? new Exclusions(defaults.folder(), defaults.list("exclude"))
                : new Exclusions(console.workingFolder(), excluded);
        ScriptFiles scripts = ScriptFiles.find(paths, exclusions, console, session.encoding(defaults));
        List<String> schemaFailures = new ArrayList<>();
        List<Source> ddl = schema.read(defaults, console, session.encoding(defaults), schemaFailures::add);
        Statistics known = statistics.open(console);
        Options options = new Options(session.settings(defaults, known.server()), ddl, List.of(), Map.of(), known);
        return new WarehouseFiles(scripts, options, session.conventions(defaults), schemaFailures);
    }
}
