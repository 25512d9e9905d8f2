package dev.hivetune.cli.compare;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.engine.DurationConverter;
import dev.hivetune.cli.engine.JobScript;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.cli.engine.Surveys;
import dev.hivetune.cli.files.Delivery;
import dev.hivetune.cli.files.PatchPaths;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.options.ReportFile;
import dev.hivetune.cli.options.ReportOption;
import dev.hivetune.cli.options.RuleOptions;
import dev.hivetune.cli.options.SchemaOption;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.StatisticsOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.Watchdog;
import dev.hivetune.engine.statistics.GatheredStatistics;
import dev.hivetune.engine.statistics.Survey;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Options;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.TuningReport;
import dev.hivetune.report.html.ReportedCommand;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.sandbox.Protection;
import dev.hivetune.syntax.Source;
import dev.hivetune.tune.Tuned;
import dev.hivetune.tune.Tuner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tune",
        description = "Times each statement and its rewrites on your data, and prints the script with the fastest"
                + " version of each that gives the same rows. It writes only temporary tables.")
public final class TuneCommand implements Callable<Integer> {

    @Parameters(paramLabel = "FILE", description = "The script, or - for standard input.")
    private String file = "";

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "How long to take at most, such as 90s, 10m or 2h. Default: 10m.")
    private Duration budget = Duration.ofMinutes(10);

    @Mixin
    private final RealDataOptions data = new RealDataOptions();

    @Option(
            names = "--stats",
            paramLabel = "FILE",
            description = "Take the statistics from this file of hivetune stats, not from the engine.")
    private @Nullable String statisticsFile;

    @Mixin
    private final Delivery delivery = new Delivery();

    @Mixin
    private final ReportOption reportOption = new ReportOption();

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    private final Console console;
    private final List<Diagnostic> schemaErrors = new ArrayList<>();

    public TuneCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        List<ScriptFile> files = List.of(ScriptFile.named(file, console, session.encoding(defaults)));
        delivery.requirePossible(files);
        Source script = JobScript.withoutShell(files.get(0).read()).sql();
        Settings settings = SessionOptions.requireHive(
                session.settings(defaults, files.get(0), script),
                "tune measures on Hive or on the embedded engine, whose times and answers are not Spark's; use hivetune optimize");
        Optional<ReportFile> report = reportOption.open(ReportedCommand.TUNE, files, console);

        List<Source> ddl = schema.read(defaults, console, session.encoding(defaults));
        Secrets secrets = Secrets.in(script, ddl, settings);
        return data.protecting(
                        console,
                        settings,
                        budget,
                        (protection, progress) -> tune(script, ddl, defaults, protection, progress))
                .map(tuned -> deliver(tuned, files.get(0), report, secrets))
                .orElse(ExitCode.ERROR);
    }

    private int deliver(Tuned tuned, ScriptFile script, Optional<ReportFile> report, Secrets secrets) {
        // First, so that the measurements are not lost if the file cannot be written.
        console.err().print(TerminalReport.diagnostics(schemaErrors, false));
        console.err().print(TuningReport.of(tuned, data.choice().description(console), secrets));
        delivery.deliver(script, tuned.script(), PatchPaths.of(List.of(script), console.workingFolder()), console);
        report.ifPresent(page -> {
            // A page is passed around, so it names no host.
            page.page()
                    .add(
                            tuned,
                            data.choice().server(console).isPresent() ? "HiveServer2" : "the embedded engine",
                            secrets);
            page.write(schemaErrors, List.of());
        });
        return schemaErrors.stream().allMatch(Diagnostic::isNote)
                        && tuned.script().syntaxErrors().isEmpty()
                ? ExitCode.DONE
                : ExitCode.ERROR;
    }

    private Tuned tune(
            Source script, List<Source> ddl, TeamDefaults defaults, Protection protection, Progress progress) {
        Budget time = protection.budget();
        progress.show("finding candidates");
        try (Survey survey = data.choice().survey(console, protection.settings(), progress);
                Watchdog watchdog = new Watchdog(survey::cancel)) {
            Statistics known = statistics(survey, time, progress);
            Options options = rules.options(
                    defaults, SessionOptions.settings(protection.settings(), survey.server()), ddl, known);
            try (Tuner tuner = watchdog.during(time::isSpent, () -> new Tuner(script, options, protection));
                    Engine engine = data.choice().open(console, protection.settings(), progress)) {
                schemaErrors.addAll(tuner.schemaErrors());
                return tuner.tune(engine, progress::show);
            }
        }
    }

    /** Statistics only rank the candidates here, so the work goes on without those that cannot be had. */
    private Statistics statistics(Survey survey, Budget time, Progress progress) {
        if (statisticsFile != null) {
            return StatisticsOptions.read(statisticsFile, console);
        }
        return new GatheredStatistics(survey, (table, failure) -> {
            if (failure instanceof SessionLostException) {
                throw Surveys.error(table, failure);
            } else if (!time.isSpent()) {
                progress.hiddenFor(
                        () -> console.error(Surveys.error(table, failure).getMessage() + "; going on without it"));
            }
        });
    }
}
