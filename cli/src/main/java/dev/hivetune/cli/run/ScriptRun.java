package dev.hivetune.cli.run;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.engine.Interruption;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.variables.UnsetVariables;
import dev.hivetune.report.Cells;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.Span;
import dev.hivetune.syntax.parse.ScriptParser;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;

/** Runs scripts statement by statement, and tells the user how each went. */
record ScriptRun(Console console, OutputOptions output, Progress progress, Interruption interruption, boolean force) {
    int run(Engine engine, Settings settings, List<Source> scripts) {
        Function<Source, Secrets> secrets = Secrets.byFile();
        List<EngineException> unset = force ? List.of() : UnsetVariables.in(scripts, engine, settings);
        unset.forEach(failure -> report(failure, secrets.apply(failure.source().file())));
        return unset.isEmpty() ? runStatements(engine, scripts, secrets) : ExitCode.ERROR;
    }

    private int runStatements(Engine engine, List<Source> scripts, Function<Source, Secrets> secrets) {
        int code = ExitCode.DONE;
        for (Source script : scripts) {
            List<Span> statements = ScriptParser.split(script);
            for (int i = 0; i < statements.size(); i++) {
                if (interruption.happened()) {
                    return ExitCode.ERROR;
                }
                progress.show("statement " + (i + 1) + " of " + statements.size() + ", line "
                        + script.position(statements.get(i).start()).line());
                try {
                    execute(engine, script, statements.get(i));
                } catch (ResultPrinter.OutputLost e) {
                    return ExitCode.ERROR;
                } catch (EngineException e) {
                    report(e, secrets.apply(e.source().file()));
                    code = ExitCode.ERROR;
                    if (!force || e instanceof SessionLostException) {
                        return code;
                    }
                }
            }
        }
        return code;
    }

    private void execute(Engine engine, Source script, Span statement) {
        ResultPrinter printer = new ResultPrinter(console.out(), output, progress);
        long start = System.nanoTime();
        engine.execute(script, statement, printer);
        if (!output.silent()) {
            printer.rowCount().ifPresent(rows -> {
                String seconds = BigDecimal.valueOf((System.nanoTime() - start) / 1_000_000, 3)
                        .toPlainString();
                say((rows == 0 ? "No" : String.valueOf(rows)) + (rows == 1 ? " row" : " rows") + " selected (" + seconds
                        + " seconds)\n");
            });
        }
    }

    private void report(EngineException failure, Secrets secrets) {
        int offset = failure.source().offsetInFile(failure.problem().span().start());
        say(secrets.source().position(offset) + ": error: "
                + secrets.surelyHiddenIn(Cells.printable(failure.problem().message())) + "\n"
                + TerminalReport.excerpt(secrets, offset));
    }

    private void say(String text) {
        progress.hiddenFor(() -> console.err().print(text));
    }
}
