package dev.hivetune.cli;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.folder.Exclusions;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Rules;
import dev.hivetune.rules.Rule;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code optimize} and {@code check} both take. */
final class AnalysisOptions {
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

    @Option(names = "--only", paramLabel = "RULE", split = ",", description = "Use only this rule. Repeatable.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--skip", paramLabel = "RULE", split = ",", description = "Do not use this rule. Repeatable.")
    private List<String> skip = new ArrayList<>();

    @Option(names = "--strategy", paramLabel = "RULE=NAME", description = "Force one of a rule's strategies.")
    private Map<String, String> strategies = new LinkedHashMap<>();

    ScriptFiles scripts(TeamDefaults defaults, Console console) {
        Exclusions exclusions = excluded.isEmpty()
                ? new Exclusions(defaults.folder(), defaults.list("exclude"))
                : new Exclusions(console.workingFolder(), excluded);
        return ScriptFiles.find(paths, exclusions, console, session.encoding(defaults));
    }

    Analysis start(ScriptFiles scripts, TeamDefaults defaults, Console console) {
        List<String> schemaFailures = new ArrayList<>();
        List<Source> ddl = schema.read(defaults, console, session.encoding(defaults), schemaFailures::add);
        Optimizer optimizer = new Optimizer(options(defaults, ddl, statistics.open(console)));
        return new Analysis(optimizer, scripts, schemaFailures, console);
    }

    private Options options(TeamDefaults defaults, List<Source> ddl, Statistics known) {
        try {
            return new Options(
                    session.settings(defaults, known.server()),
                    ddl,
                    rules(defaults),
                    defaults.table("strategy", strategies),
                    known);
        } catch (IllegalArgumentException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        }
    }

    /** A choice of rules on the command line replaces the team's as a whole. */
    private List<Rule> rules(TeamDefaults defaults) {
        boolean chosenHere = !only.isEmpty() || !skip.isEmpty();
        List<Rule> wanted = (chosenHere ? only : defaults.list("only"))
                .stream().map(Rules::named).toList();
        List<Rule> skipped = (chosenHere ? skip : defaults.list("skip"))
                .stream().map(Rules::named).toList();
        return Rules.ALL.stream()
                .filter(rule -> (wanted.isEmpty() || wanted.contains(rule)) && !skipped.contains(rule))
                .toList();
    }
}
