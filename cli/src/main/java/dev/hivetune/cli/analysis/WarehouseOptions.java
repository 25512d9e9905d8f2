package dev.hivetune.cli.analysis;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.Console;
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

/** The options of {@code lineage} and {@code share}, which read many files as one warehouse and run no rule. */
final class WarehouseOptions {
    @Mixin
    private final ScriptPaths paths = new ScriptPaths();

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final StatisticsOptions statistics = new StatisticsOptions();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    WarehouseFiles files(Console console) {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        ScriptFiles scripts = ScriptFiles.find(
                paths.list(), paths.exclusions(defaults, console), console, session.encoding(defaults));
        List<String> schemaFailures = new ArrayList<>();
        List<Source> ddl = schema.read(defaults, console, session.encoding(defaults), schemaFailures::add);
        Statistics known = statistics.open(console);
        Options options = new Options(session.settings(defaults, known.server()), ddl, List.of(), Map.of(), known);
        return new WarehouseFiles(scripts, options, session.conventions(defaults), schemaFailures);
    }
}
