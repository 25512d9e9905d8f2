package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.report.Ranking;
import dev.hivetune.report.TerminalReport;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "rank", description = "Lists the jobs, costliest first, with why and what hivetune can do.")
public final class RankCommand implements Callable<Integer> {
    enum Format {
        TEXT,
        JSON
    }

    @Option(names = "--format", paramLabel = "text|json", description = "How to print the jobs. Default: text.")
    private Format format = Format.TEXT;

    @Option(
            names = "--top",
            paramLabel = "N",
            description =
                    "List only the N costliest jobs. Default: " + Ranking.USUAL_LENGTH + " as text, and all as JSON.")
    private @Nullable Integer top;

    @Mixin
    private final AnalysisOptions options = new AnalysisOptions();

    private final Console console;

    public RankCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        int length = Objects.requireNonNullElse(top, format == Format.TEXT ? Ranking.USUAL_LENGTH : Integer.MAX_VALUE);
        if (length < 1) {
            throw new UserError("--top must be 1 or more");
        }
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        ScriptFiles scripts = options.scripts(defaults, console);
        try (Analysis analysis = options.start(scripts, defaults, console)) {
            console.err().print(TerminalReport.diagnostics(analysis.schemaErrors(), false));
            Ranking ranking = analysis.rank(length, options.forOneFile(scripts, console));
            console.out().print(format == Format.TEXT ? ranking.text() : ranking.json());
            console.err().print(ranking.summary(analysis.summary(), options.notRepeated()));
            (format == Format.TEXT ? console.out() : console.err())
                    .print(ranking.statistics().text());
            return analysis.failures().isEmpty() ? ExitCode.DONE : ExitCode.ERROR;
        }
    }
}
