package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.ReportFile;
import dev.hivetune.cli.options.ReportOption;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.Batch;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.Fix;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.SharedCures;
import dev.hivetune.report.JsonReport;
import dev.hivetune.report.SarifReport;
import dev.hivetune.report.StatisticsAdvice;
import dev.hivetune.report.Summary;
import dev.hivetune.report.Tally;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.html.ReportedCommand;
import dev.hivetune.rewrite.Severity;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description =
                "Lists slow patterns, wrong-result traps and compile errors. Exits with 1 if there are any, and with 2 on a syntax error.")
public final class CheckCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON,
        JSON_SUMMARY,
        SARIF;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The least severity that fails a run. */
    enum Threshold {
        ERROR,
        WARNING,
        NOTE,
        NEVER;

        boolean isReachedBy(Diagnostic finding) {
            return switch (this) {
                case ERROR -> finding.severity() == Severity.ERROR;
                case WARNING -> !finding.isNote();
                case NOTE -> true;
                case NEVER -> false;
            };
        }
    }

    /**
     * What became of one file.
     *
     * @param fresh those of the diagnostics that are not in the baseline
     * @param told the fresh ones, with one for all that one cure mends
     * @param possible what {@code optimize} would do, which only a report shows
     */
    private record Checked(
            Optional<Optimized> repaired,
            List<Diagnostic> diagnostics,
            List<Diagnostic> fresh,
            List<Diagnostic> told,
            Map<Diagnostic, Fix> fixes,
            Optional<Optimized> possible) {}

    @Option(
            names = "--format",
            paramLabel = "text|json|json-summary|sarif",
            description = "How to print the findings. Default: text.")
    private Format format = Format.TEXT;

    @Option(
            names = "--fix",
            description =
                    "Replace curly quotes, full-width commas and the like in the files. With -, print the repaired script.")
    private boolean fix;

    @Option(
            names = "--fail-on",
            paramLabel = "error|warning|note|never",
            description = "Fail on findings of this severity or worse. Default: warning.")
    private Threshold threshold = Threshold.WARNING;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "Report only new findings: those not in this file, which --write-baseline wrote.")
    private @Nullable Path baselineToRead;

    @Option(
            names = "--write-baseline",
            paramLabel = "FILE",
            description = "Accept today's findings: write them to this file for --baseline, and exit with 0.")
    private @Nullable Path baselineToWrite;

    @Option(
            names = "--no-fixes",
            description = "Leave suggested fixes out of SARIF. This is faster, since each fix is verified first.")
    private boolean withoutFixes;

    @Mixin
    private final AnalysisOptions options = new AnalysisOptions();

    @Mixin
    private final ReportOption reportOption = new ReportOption();

    private final Console console;
    private final List<Diagnostic> all = new ArrayList<>();
    private final List<Diagnostic> shown = new ArrayList<>();
    private final Map<Diagnostic, Fix> fixes = new HashMap<>();
    private final List<String> checkedFiles = new ArrayList<>();
    private final StatisticsAdvice statistics = new StatisticsAdvice();
    private Optional<BaselineFile> baseline = Optional.empty();
    private int hiddenByBaseline;
    private PrintStream findings;

    public CheckCommand(Console console) {
        this.console = console;
        this.findings = console.out();
    }

    @Override
    public Integer call() {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        ScriptFiles scripts = options.scripts(defaults, console);
        if (fix && scripts.includeStandardInput()) {
            findings = console.err();
        }
        Optional<ReportFile> report = reportOption.open(ReportedCommand.CHECK, scripts.list(), console);
        baseline = Optional.ofNullable(baselineToRead).map(name -> BaselineFile.toRead(name, console));
        Optional<BaselineFile> accepted =
                Optional.ofNullable(baselineToWrite).map(name -> BaselineFile.toWrite(name, console));
        try (Analysis analysis = options.start(scripts, defaults, console)) {
            SharedCures cures = new SharedCures(scripts.list().size() > 1);
            showIfNew(analysis.schemaErrors());
            analysis.forEachScript(
                    document -> check(document, analysis.batch(), cures, report.isPresent()), (script, checked) -> {
                        checked.repaired().ifPresent(repaired -> save(script, repaired));
                        checkedFiles.add(script.name());
                        fixes.putAll(checked.fixes());
                        count(checked.diagnostics(), checked.fresh());
                        show(checked.told(), scripts.list().size() > 1);
                        report.ifPresent(file -> checked.possible().ifPresent(file.page()::add));
                    });
            show(cures.betweenFiles(), false);
            showIfNew(analysis.batch().findingsBetweenFiles());
            finish(scripts, analysis);
            report.ifPresent(file -> analysis.describeOn(file.page(), options.forOneFile(scripts, console)));
            report.ifPresent(file -> file.write(shown, analysis.failures()));
            accepted.ifPresent(file -> {
                file.write(all, checkedFiles, analysis.skippedRules());
                console.err().print("Wrote " + file.name() + ".\n");
            });
            if (!analysis.failures().isEmpty()) {
                return ExitCode.ERROR;
            }
            return accepted.isPresent() ? ExitCode.DONE : exitCode();
        }
    }

    private Checked check(Document document, Batch batch, SharedCures cures, boolean forReport) {
        Optional<Optimized> repaired = fix ? Optional.of(batch.fix(document)) : Optional.empty();
        Document current = repaired.filter(Optimized::isChanged)
                .map(result -> document.withText(result.text()))
                .orElse(document);
        List<Diagnostic> diagnostics = batch.check(current);
        List<Diagnostic> fresh = notInBaseline(diagnostics);
        // The baseline comes first, or a new finding would hide behind an accepted one with the same cure.
        List<Diagnostic> told = cures.inFile(fresh);
        return new Checked(
                repaired,
                diagnostics,
                fresh,
                told,
                format == Format.SARIF && !withoutFixes ? batch.fixes(current, told) : Map.of(),
                forReport ? Optional.of(batch.optimize(current)) : Optional.empty());
    }

    private List<Diagnostic> notInBaseline(List<Diagnostic> diagnostics) {
        return baseline.map(known -> known.newAmong(diagnostics)).orElse(diagnostics);
    }

    private int exitCode() {
        List<Diagnostic> failing = shown.stream().filter(threshold::isReachedBy).toList();
        if (failing.stream().anyMatch(Diagnostic::isSyntaxError)) {
            return ExitCode.ERROR;
        }
        return failing.isEmpty() ? ExitCode.DONE : ExitCode.FOUND;
    }

    private void save(ScriptFile script, Optimized repaired) {
        if (script.path().isEmpty()) {
            console.out().writeBytes(script.encode(repaired.text()));
        } else if (repaired.isChanged()) {
            script.replace(repaired.original(), repaired.text());
        }
        console.err().print(TerminalReport.changes(repaired));
    }

    private void showIfNew(List<Diagnostic> diagnostics) {
        List<Diagnostic> fresh = notInBaseline(diagnostics);
        count(diagnostics, fresh);
        show(fresh, false);
    }

    private void count(List<Diagnostic> diagnostics, List<Diagnostic> fresh) {
        all.addAll(diagnostics);
        hiddenByBaseline += diagnostics.size() - fresh.size();
    }

    private void show(List<Diagnostic> fresh, boolean amongOtherFiles) {
        shown.addAll(fresh);
        if (format == Format.TEXT) {
            findings.print(TerminalReport.diagnostics(fresh, amongOtherFiles, statistics));
        }
    }

    private void finish(ScriptFiles scripts, Analysis analysis) {
        Summary summary = analysis.summary();
        findings.print(
                switch (format) {
                    case TEXT -> "";
                    case JSON -> JsonReport.of(shown);
                    case JSON_SUMMARY -> JsonReport.of(shown, summary);
                    case SARIF -> SarifReport.of(shown, fixes);
                });
        if (format == Format.TEXT || scripts.fromFolder()) {
            String ofBaseline = baseline.map(
                            file -> file.summary(hiddenByBaseline, checkedFiles, analysis.skippedRules()))
                    .orElse("");
            console.err().print(summary.ofFindings(Tally.of(shown)) + ofBaseline + statistics.text());
        }
    }
}
