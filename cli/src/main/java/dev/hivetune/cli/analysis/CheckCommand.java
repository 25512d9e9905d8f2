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
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.JsonReport;
import dev.hivetune.report.SarifReport;
import dev.hivetune.report.StatisticsAdvice;
import dev.hivetune.report.Summary;
import dev.hivetune.report.Tally;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.html.Purpose;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Lists slow patterns and wrong-result traps. Exits with 1 if there are any.")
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

    /** {@code possible} is what {@code optimize} would do, which only a report shows. */
    private record Checked(Optional<Optimized> repaired, List<Diagnostic> diagnostics, Optional<Optimized> possible) {}

    @Option(
            names = "--format",
            paramLabel = "text|json|json-summary|sarif",
            description = "How to print the findings. Default: text.")
    private Format format = Format.TEXT;

    @Option(
            names = "--fix",
            description = "Repair spelling, such as curly quotes, in place. Standard input is printed repaired.")
    private boolean fix;

    @Mixin
    private final AnalysisOptions options = new AnalysisOptions();

    @Mixin
    private final ReportOption reportOption = new ReportOption();

    private final Console console;
    private final List<Diagnostic> all = new ArrayList<>();
    private final StatisticsAdvice statistics = new StatisticsAdvice();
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
        Optional<ReportFile> report = reportOption.open(Purpose.CHECK, scripts.list(), console);
        try (Analysis analysis = options.start(scripts, defaults, console)) {
            show(analysis.schemaErrors(), false);
            analysis.forEachScript(
                    document -> check(document, analysis.batch(), report.isPresent()), (script, checked) -> {
                        checked.repaired().ifPresent(repaired -> save(script, repaired));
                        show(checked.diagnostics(), scripts.list().size() > 1);
                        report.ifPresent(file -> checked.possible().ifPresent(file.page()::add));
                    });
            show(analysis.batch().findingsBetweenFiles(), false);
            finish(scripts, analysis.summary());
            report.ifPresent(file -> analysis.describeOn(file.page(), options.forOneFile(scripts, console)));
            report.ifPresent(file -> file.write(all, analysis.failures()));
            if (!analysis.failures().isEmpty() || all.stream().anyMatch(Diagnostic::isSyntaxError)) {
                return ExitCode.ERROR;
            }
            return all.stream().allMatch(Diagnostic::isNote) ? ExitCode.DONE : ExitCode.FOUND;
        }
    }

    private Checked check(Document document, Batch batch, boolean forReport) {
        Optional<Optimized> repaired = fix ? Optional.of(batch.fix(document)) : Optional.empty();
        Document current = repaired.filter(Optimized::isChanged)
                .map(result -> document.withText(result.text()))
                .orElse(document);
        return new Checked(
                repaired, batch.check(current), forReport ? Optional.of(batch.optimize(current)) : Optional.empty());
    }

    private void save(ScriptFile script, Optimized repaired) {
        if (script.path().isEmpty()) {
            console.out().writeBytes(script.encode(repaired.text()));
        } else if (repaired.isChanged()) {
            script.replace(repaired.original(), repaired.text());
        }
        for (Optimized.Change change : repaired.changes()) {
            Diagnostic fault = change.finding();
            console.err().print("%s: fixed: %s [%s]\n".formatted(fault.position(), fault.message(), fault.rule()));
        }
    }

    private void show(List<Diagnostic> diagnostics, boolean amongOtherFiles) {
        all.addAll(diagnostics);
        if (format == Format.TEXT) {
            findings.print(TerminalReport.diagnostics(diagnostics, amongOtherFiles, statistics));
        }
    }

    private void finish(ScriptFiles scripts, Summary summary) {
        findings.print(
                switch (format) {
                    case TEXT -> "";
                    case JSON -> JsonReport.of(all);
                    case JSON_SUMMARY -> JsonReport.of(all, summary);
                    case SARIF -> SarifReport.of(all);
                });
        if (format == Format.TEXT || scripts.fromFolder()) {
            console.err().print(summary.ofFindings(Tally.of(all)) + statistics.text());
        }
    }
}
