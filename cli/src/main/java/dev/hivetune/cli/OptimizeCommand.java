package dev.hivetune.cli;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.UnifiedDiff;
import dev.hivetune.report.html.Purpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "optimize",
        description = "Prints a faster script with the same answers, and says on stderr what changed and why.")
final class OptimizeCommand implements Callable<Integer> {
    @Option(names = "--diff", description = "Print a unified diff instead of the script.")
    private boolean diff;

    @Option(names = "--write", description = "Replace each file that changes.")
    private boolean write;

    @Mixin
    private final AnalysisOptions options = new AnalysisOptions();

    @Mixin
    private final ReportOption reportOption = new ReportOption();

    private final Console console;
    private final List<Diagnostic> changed = new ArrayList<>();
    private final List<Diagnostic> leftAlone = new ArrayList<>();

    OptimizeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        ScriptFiles scripts = options.scripts(defaults, console);
        requireOneDestination(scripts);
        Optional<ReportFile> report = reportOption.open(Purpose.OPTIMIZE, scripts.list(), console);
        PatchPaths paths = PatchPaths.of(scripts.list(), console.workingFolder());
        try (Analysis analysis = options.start(scripts, defaults, console)) {
            leftAlone.addAll(analysis.schemaErrors());
            leftAlone.forEach(error -> console.err().print(TerminalReport.diagnostic(error)));
            analysis.forEachScript(analysis.batch()::optimize, (script, result) -> {
                deliver(script, result, paths);
                explain(result, scripts);
                report.ifPresent(file -> file.page().add(result));
            });
            console.err().print(scripts.summary(analysis.failures().size()).ofChanges(changed, leftAlone));
            report.ifPresent(file -> file.write(analysis.schemaErrors(), analysis.failures()));
            return !analysis.failures().isEmpty() || leftAlone.stream().anyMatch(Diagnostic::isSyntaxError)
                    ? ExitCode.ERROR
                    : ExitCode.DONE;
        }
    }

    private void requireOneDestination(ScriptFiles scripts) {
        if (diff && write) {
            throw new UserError("give --diff or --write, not both");
        }
        if (write && scripts.includeStandardInput()) {
            throw new UserError("--write needs files; standard input cannot be replaced");
        }
        if (!diff && !write && scripts.list().size() > 1) {
            throw new UserError(
                    scripts.list().size() + " scripts would run together on standard output; give --diff or --write");
        }
    }

    private void deliver(ScriptFile script, Optimized result, PatchPaths paths) {
        if (diff && result.isChanged()) {
            byte[] hunks = script.encode(UnifiedDiff.hunks(result.original().text(), result.text()));
            console.out().print(UnifiedDiff.header(paths.nameOf(script)));
            console.out().writeBytes(hunks);
        } else if (write && result.isChanged()) {
            script.replace(result.original(), result.text());
        } else if (!diff && !write) {
            console.out().writeBytes(script.encode(result.text()));
        }
    }

    private void explain(Optimized result, ScriptFiles scripts) {
        console.err().print(TerminalReport.optimized(result, scripts.list().size() > 1));
        result.changes().forEach(change -> changed.add(change.finding()));
        result.leftAlone().forEach(left -> leftAlone.add(left.finding()));
        leftAlone.addAll(result.syntaxErrors());
    }
}
