package dev.hivetune.cli;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.JsonReport;
import dev.hivetune.report.TerminalReport;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Lists slow patterns and wrong-result traps. Exits with 1 if there are any.")
final class CheckCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Option(names = "--format", paramLabel = "text|json", description = "How to print the findings. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private final AnalysisOptions options = new AnalysisOptions();

    private final Console console;
    private final List<Diagnostic> all = new ArrayList<>();

    CheckCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Analysis analysis = options.prepare(console);
        report(analysis.schemaErrors());
        int code = analysis.forEachScript(
                console, script -> report(analysis.optimizer().check(script.read())));
        if (format == Format.JSON) {
            console.out().print(JsonReport.of(all));
        } else {
            console.err()
                    .print(
                            all.isEmpty()
                                    ? "No findings.\n"
                                    : all.size() == 1 ? "1 finding.\n" : all.size() + " findings.\n");
        }
        return code;
    }

    private int report(List<Diagnostic> diagnostics) {
        all.addAll(diagnostics);
        if (format == Format.TEXT) {
            diagnostics.forEach(diagnostic -> console.out().print(TerminalReport.diagnostic(diagnostic)));
        }
        if (diagnostics.stream().anyMatch(Diagnostic::isSyntaxError)) {
            return ExitCode.ERROR;
        }
        return diagnostics.isEmpty() ? ExitCode.DONE : ExitCode.FOUND;
    }
}
