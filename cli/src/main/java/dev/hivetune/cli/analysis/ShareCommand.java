package dev.hivetune.cli.analysis;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.lineage.LineageCollector;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.report.ReadingGaps;
import dev.hivetune.report.SharingReport;
import dev.hivetune.sharing.SharingPlanner;
import dev.hivetune.sharing.WorkCollector;
import dev.hivetune.shell.flow.ClientAliases;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "share",
        description =
                "Finds subqueries and joins that several jobs repeat, and prints a plan to do each once. Changes nothing.")
public final class ShareCommand implements Callable<Integer> {
    @Option(names = "--top", paramLabel = "N", description = "Verify and print only this many plans. Default: 10.")
    private int top = 10;

    @Mixin
    private final WarehouseOptions options = new WarehouseOptions();

    private final Console console;

    public ShareCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (top < 1) {
            throw new UserError("--top must be 1 or more");
        }
        WarehouseFiles files = options.files(console);
        WorkCollector work = new WorkCollector();
        LineageCollector lineage = new LineageCollector();
        Map<String, ClientAliases> aliases = new HashMap<>();
        files.scripts()
                .list()
                .forEach(script -> aliases.put(
                        script.name(), files.conventions().apply(script).aliases()));
        try {
            ReadingGaps gaps = files.showTo(List.of(work, lineage), console);
            SharingReport report =
                    new SharingReport(propose(work, lineage.lineage()), name -> requireNonNull(aliases.get(name)));
            console.out().print(report.text());
            console.err().print(gaps.statements() + gaps.omissions() + report.summary());
            return gaps.hasFailures() ? ExitCode.ERROR : ExitCode.DONE;
        } finally {
            // Planning asks for the figures of more tables after the files are closed.
            files.options().statistics().release();
        }
    }

    private SharingPlanner.Proposals propose(WorkCollector work, WarehouseLineage lineage) {
        try (Progress progress = new Progress(console.err(), true)) {
            progress.show("Planning");
            return SharingPlanner.propose(work, lineage, top, progress::show);
        }
    }
}
