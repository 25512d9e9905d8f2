package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.files.Delivery;
import dev.hivetune.cli.files.PatchPaths;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.ReportFile;
import dev.hivetune.cli.options.ReportOption;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.StatisticsAdvice;
import dev.hivetune.report.Tally;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.html.ReportedCommand;
import dev.hivetune.report.secrets.Secrets;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "optimize",
        description = "Prints a faster script with the same answers, and says on stderr what changed and why.")
public final class OptimizeCommand implements Callable<Integer> {
    @Mixin
    private final Delivery delivery = new Delivery();

    @Mixin
    private final AnalysisOptions options = new AnalysisOptions();

    @Mixin
    private final ReportOption reportOption = new ReportOption();

    private final Console console;
    private final Tally tally = new Tally();
    private final StatisticsAdvice statistics = new StatisticsAdvice();

    public OptimizeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        ScriptFiles scripts = options.scripts(defaults, console);
        delivery.requirePossible(scripts.list());
        Optional<ReportFile> report = reportOption.open(ReportedCommand.OPTIMIZE, scripts.list(), console);
        PatchPaths paths = PatchPaths.of(scripts.list(), console.workingFolder());
        try (Analysis analysis = options.start(scripts, defaults, console)) {
            analysis.schemaErrors().forEach(tally::add);
            console.err().print(TerminalReport.diagnostics(analysis.schemaErrors(), false));
            analysis.forEachScript(
                    document -> analysis.batch().optimize(document, delivery.objection()), (script, result) -> {
                        delivery.deliver(script, result, paths, console);
                        explain(result, scripts);
                        report.ifPresent(file -> file.page().add(result));
                    });
            console.err().print(analysis.summary().ofChanges(tally) + statistics.text());
            report.ifPresent(file -> analysis.describeOn(file.page(), options.forOneFile(scripts, console)));
            report.ifPresent(file -> file.write(analysis.schemaErrors(), analysis.failures()));
            return !analysis.failures().isEmpty() || tally.count(Tally.Kind.SYNTAX_ERROR) > 0
                    ? ExitCode.ERROR
                    : ExitCode.DONE;
        }
    }

    private void explain(Optimized result, ScriptFiles scripts) {
        console.err()
                .print(TerminalReport.optimized(
                        result, Secrets.in(result.original()), scripts.list().size() > 1, statistics));
        tally.add(result);
    }
}
