package dev.hivetune.cli;

import dev.hivetune.optimize.Optimized;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.UnifiedDiff;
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

    private final Console console;
    private int changes;

    OptimizeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (diff && write) {
            throw new UserError("give --diff or --write, not both");
        }
        Analysis analysis = options.prepare(console);
        if (write
                && analysis.scripts().stream().anyMatch(script -> script.path().isEmpty())) {
            throw new UserError("--write needs files; standard input cannot be replaced");
        }
        if (!diff && !write && analysis.scripts().size() > 1) {
            throw new UserError(analysis.scripts().size()
                    + " scripts would run together on standard output; give --diff or --write");
        }
        analysis.schemaErrors().forEach(error -> console.err().print(TerminalReport.diagnostic(error)));
        PatchPaths paths = PatchPaths.of(analysis.scripts(), console.workingFolder());
        int code = analysis.forEachScript(console, script -> optimize(script, analysis, paths));
        console.err()
                .print(changes == 0 ? "Nothing to change.\n" : changes == 1 ? "1 change.\n" : changes + " changes.\n");
        return code;
    }

    private int optimize(ScriptFile script, Analysis analysis, PatchPaths paths) {
        Optimized result = analysis.optimizer().optimize(script.read());
        if (diff && result.isChanged()) {
            console.out().print(UnifiedDiff.header(paths.nameOf(script)));
            console.out()
                    .writeBytes(
                            script.encode(UnifiedDiff.hunks(result.original().text(), result.text())));
        } else if (write && result.isChanged()) {
            script.replace(result.original(), result.text());
        } else if (!diff && !write) {
            console.out().writeBytes(script.encode(result.text()));
        }
        console.err().print(TerminalReport.optimized(result));
        changes += result.changes().size();
        return result.syntaxErrors().isEmpty() ? ExitCode.DONE : ExitCode.ERROR;
    }
}
