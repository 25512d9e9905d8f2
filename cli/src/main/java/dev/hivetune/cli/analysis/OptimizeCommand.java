package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.files.Delivery;
import dev.hivetune.cli.files.PatchPaths;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.ReportFile;
import dev.hivetune.cli.options.ReportOption;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.html.Purpose;
import dev.hivetune.report.secrets.Secrets;
import java.util.ArrayList;
import java.util.List;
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
    private final List<Diagnostic> changed = new ArrayList<>();
    private final List<Diagnostic> leftAlone = new ArrayList<>();

    public OptimizeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        ScriptFiles scripts = options.scripts(defaults, console);
        delivery.requirePossible(scripts.list());
        Optional<ReportFile> report = reportOption.open(Purpose.OPTIMIZE, scripts.list(), console);
        PatchPaths paths = PatchPaths.of(scripts.list(), console.workingFolder());
        try (Analysis analysis = options.start(scripts, defaults, console)) {
            leftAlone.addAll(analysis.schemaErrors());
            console.err().print(TerminalReport.diagnostics(leftAlone, false));
            analysis.forEachScript(
                    document -> analysis.batch().optimize(document, delivery.objection()), (script, result) -> {
                        delivery.deliver(script, result, paths, console);
                        explain(result, scripts);
                        report.ifPresent(file -> file.page().add(result));
                    });
            console.err().print(analysis.summary().ofChanges(changed, leftAlone));
            report.ifPresent(file -> file.page().add(analysis.batch().coverage()));
            report.ifPresent(file -> file.write(analysis.schemaErrors(), analysis.failures()));
            return !analysis.failures().isEmpty() || leftAlone.stream().anyMatch(Diagnostic::isSyntaxError)
                    ? ExitCode.ERROR
                    : ExitCode.DONE;
        }
    }

    private void explain(Optimized result, ScriptFiles scripts) {
        console.err()
                .print(TerminalReport.optimized(
                        result, Secrets.in(result.original()), scripts.list().size() > 1));
        result.changes().forEach(change -> changed.add(change.finding()));
        result.leftAlone().forEach(left -> leftAlone.add(left.finding()));
        leftAlone.addAll(result.syntaxErrors());
    }
}
