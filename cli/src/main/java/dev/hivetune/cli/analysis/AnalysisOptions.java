package dev.hivetune.cli.analysis;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.files.Exclusions;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.RuleOptions;
import dev.hivetune.cli.options.SchemaOption;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.StatisticsOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.report.ShellCommand;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** What {@code optimize}, {@code check} and {@code rank} all take. */
final class AnalysisOptions {
    /** Those that change what is said about a file, and whose values are no secret. */
    private static final List<String> REPEATED = List.of(
            "--context",
            "--exclude",
            "--schema",
            "--stats",
            "--warehouse",
            "--target",
            "--encoding",
            "--only",
            "--skip",
            "--strategy");

    private static final List<String> NOT_REPEATED = List.of("-u", "--hivevar", "--hiveconf");

    /** More paths than this would drown a command that names them all. */
    private static final int MOST_PATHS = 3;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Scripts, folders of them, or - for standard input.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--exclude",
            paramLabel = "PATTERN",
            description = "Leave this out of folders, as a line of .gitignore would. Repeatable.")
    private List<String> excluded = new ArrayList<>();

    @Option(
            names = "--force-exclude",
            description = "Treat named files like those in a folder: leave out the excluded, and other databases' SQL.")
    private boolean forceExclude;

    @Option(
            names = "--context",
            paramLabel = "PATH",
            description = "Read these too, for their DDL and the calls in them, but leave them alone. Repeatable.")
    private List<String> context = new ArrayList<>();

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final StatisticsOptions statistics = new StatisticsOptions();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    ScriptFiles scripts(TeamDefaults defaults, Console console) {
        return find(paths, defaults, console);
    }

    Analysis start(ScriptFiles scripts, TeamDefaults defaults, Console console) {
        List<String> schemaFailures = new ArrayList<>();
        List<Source> ddl = schema.read(defaults, console, session.encoding(defaults), schemaFailures::add);
        Statistics known = statistics.open(console);
        Options options = rules.options(defaults, session.settings(defaults, known.server()), ddl, known);
        ScriptFiles others = find(context, defaults, console).without(scripts);
        schemaFailures.addAll(others.failures());
        return new Analysis(
                new Optimizer(options), scripts, others, session.conventions(defaults), schemaFailures, console);
    }

    /** The options with which a command on one of the scripts sees it as this run does: with its DDL and its callers. */
    List<String> forOneFile(ScriptFiles scripts, Console console) {
        List<String> words = new ArrayList<>();
        if (scripts.list().size() > 1) {
            (paths.size() <= MOST_PATHS ? paths : List.of(scripts.commonFolder(console.workingFolder())))
                    .stream()
                            .filter(path -> !path.equals("-"))
                            .forEach(path -> words.addAll(List.of("--context", ShellCommand.path(path))));
        }
        REPEATED.forEach(name -> valuesOf(name).forEach(value -> words.addAll(List.of(name, value))));
        return words;
    }

    /** The names of the options that {@link #forOneFile} leaves out, since their values may be secret. */
    List<String> notRepeated() {
        return NOT_REPEATED.stream().filter(name -> !valuesOf(name).isEmpty()).toList();
    }

    private List<String> valuesOf(String option) {
        return requireNonNull(command).findOption(option).originalStringValues();
    }

    private ScriptFiles find(List<String> arguments, TeamDefaults defaults, Console console) {
        Exclusions exclusions = excluded.isEmpty()
                ? new Exclusions(defaults.folder(), defaults.list("exclude"), forceExclude)
                : new Exclusions(console.workingFolder(), excluded, forceExclude);
        return ScriptFiles.find(arguments, exclusions, console, session.encoding(defaults));
    }
}
