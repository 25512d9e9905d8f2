package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.cli.files.PatchPaths;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.lineage.LineageCollector;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.report.ReadingGaps;
import dev.hivetune.report.SharingReport;
import dev.hivetune.sharing.SharingPlanner;
import dev.hivetune.sharing.WorkCollector;
import dev.hivetune.syntax.Source;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "share",
        description =
                "Finds subqueries and joins that several jobs repeat, and prints a plan to compute each once. Changes no file.")
public final class ShareCommand implements Callable<Integer> {
    @Option(
            names = "--top",
            paramLabel = "N",
            description = "Verify and print only the N plans that save most. Default: 10.")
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
        PatchPaths paths = PatchPaths.of(files.scripts().list(), console.workingFolder());
        Map<String, SharingReport.JobFile> jobs = new HashMap<>();
        BiConsumer<ScriptFile, Source> remember = (file, source) -> jobs.put(
                file.name(),
                new SharingReport.JobFile(
                        source, files.conventions().apply(file).aliases(), paths.nameOf(file), file::encode));
        try {
            ReadingGaps gaps = files.collect(List.of(work, lineage), console, remember);
            SharingReport report = new SharingReport(propose(work, lineage.lineage()), jobs);
            console.out().writeBytes(report.bytes());
            console.err().print(gaps.summary().statements() + gaps.omissions() + report.summary());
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
