package dev.hivetune.cli;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Optimized;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.report.JsonReport;
import dev.hivetune.report.SarifReport;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.syntax.Source;
import java.io.PrintStream;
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
        JSON,
        SARIF
    }

    @Option(
            names = "--format",
            paramLabel = "text|json|sarif",
            description = "How to print the findings. Default: text.")
    private Format format = Format.TEXT;

    @Option(
            names = "--fix",
            description = "Repair spelling, such as curly quotes, in place. Standard input is printed repaired.")
    private boolean fix;

    @Mixin
    private final AnalysisOptions options = new AnalysisOptions();

    private final Console console;
    private final List<Diagnostic> all = new ArrayList<>();
    private final List<Source> checked = new ArrayList<>();
    private PrintStream findings;

    CheckCommand(Console console) {
        this.console = console;
        this.findings = console.out();
    }

    @Override
    public Integer call() {
        Analysis analysis = options.prepare(console);
        if (fix && analysis.scripts().stream().anyMatch(script -> script.path().isEmpty())) {
            findings = console.err();
        }
        report(analysis.schemaErrors());
        int code = analysis.forEachScript(console, script -> check(script, analysis.optimizer()));
        if (checked.size() > 1) {
            code = Math.max(code, report(analysis.optimizer().checkTogether(checked)));
        }
        switch (format) {
            case JSON -> findings.print(JsonReport.of(all));
            case SARIF -> findings.print(SarifReport.of(all));
            case TEXT ->
                console.err()
                        .print(
                                all.isEmpty()
                                        ? "No findings.\n"
                                        : all.size() == 1 ? "1 finding.\n" : all.size() + " findings.\n");
        }
        return code;
    }

    private int check(ScriptFile script, Optimizer optimizer) {
        Source source = fix ? repair(script, optimizer) : script.read();
        List<Diagnostic> diagnostics = optimizer.check(source);
        checked.add(source);
        return report(diagnostics);
    }

    private Source repair(ScriptFile script, Optimizer optimizer) {
        Optimized repaired = optimizer.fix(script.read());
        if (script.path().isEmpty()) {
            console.out().writeBytes(script.encode(repaired.text()));
        } else if (repaired.isChanged()) {
            script.replace(repaired.original(), repaired.text());
        }
        for (Optimized.Change change : repaired.changes()) {
            Diagnostic fault = change.finding();
            console.err().print("%s: fixed: %s [%s]\n".formatted(fault.position(), fault.message(), fault.rule()));
        }
        return new Source(script.name(), repaired.text());
    }

    private int report(List<Diagnostic> diagnostics) {
        all.addAll(diagnostics);
        if (format == Format.TEXT) {
            diagnostics.forEach(diagnostic -> findings.print(TerminalReport.diagnostic(diagnostic)));
        }
        if (diagnostics.stream().anyMatch(Diagnostic::isSyntaxError)) {
            return ExitCode.ERROR;
        }
        return diagnostics.isEmpty() ? ExitCode.DONE : ExitCode.FOUND;
    }
}
