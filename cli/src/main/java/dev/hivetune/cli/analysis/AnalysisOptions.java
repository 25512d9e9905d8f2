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
import dev.hivetune.optimize.Options;
import dev.hivetune.report.ShellCommand;
import dev.hivetune.syntax.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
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

    /** With more paths than this, a suggested command names their common folder instead. */
    private static final int MOST_PATHS = 3;

    @Mixin
    private final ScriptPaths paths = new ScriptPaths();

    @Option(
            names = "--force-exclude",
            description =
                    "Apply the exclusions to files named on the command line too, and skip SQL for other databases in them. For pre-commit hooks.")
    private boolean forceExclude;

    @Option(
            names = "--context",
            paramLabel = "PATH",
            description =
                    "Also read these files, only to learn their DDL and which scripts they run with spark-sql. Repeatable.")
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
        return find(paths.list(), defaults, console);
    }

    Analysis start(ScriptFiles scripts, TeamDefaults defaults, Console console) {
        List<String> schemaFailures = new ArrayList<>();
        List<Source> ddl = schema.read(defaults, console, session.encoding(defaults), schemaFailures::add);
        Statistics known = statistics.open(console);
        Options options = rules.options(defaults, session.settings(defaults, known.server()), ddl, known);
        ScriptFiles others = find(context, defaults, console).without(scripts);
        schemaFailures.addAll(others.failures());
        return new Analysis(options, scripts, others, session.conventions(defaults), schemaFailures, console);
    }

    /** The options with which a command on one of the scripts sees it as this run does: with its DDL and its callers. */
    List<String> forOneFile(ScriptFiles scripts, Console console) {
        List<String> words = new ArrayList<>();
        if (scripts.list().size() > 1) {
            (paths.list().size() <= MOST_PATHS ? paths.list() : List.of(scripts.commonFolder(console.workingFolder())))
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
        Exclusions exclusions = paths.exclusions(defaults, console).withForce(forceExclude);
        return ScriptFiles.find(arguments, exclusions, console, session.encoding(defaults));
    }
}
