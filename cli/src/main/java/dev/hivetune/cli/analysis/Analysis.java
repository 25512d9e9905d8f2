package dev.hivetune.cli.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.lineage.LineageCollector;
import dev.hivetune.lineage.WarehouseLineage;
import dev.hivetune.optimize.Batch;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.FileConventions;
import dev.hivetune.optimize.Job;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.Prospect;
import dev.hivetune.optimize.Rules;
import dev.hivetune.report.Ranking;
import dev.hivetune.report.Summary;
import dev.hivetune.report.html.HtmlReport;
import dev.hivetune.rewrite.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One run over many files. They are analyzed in parallel, and reported in their order. */
final class Analysis implements AutoCloseable {
    private final Options options;
    private final Optimizer optimizer;
    private final ScriptFiles scripts;
    private final Console console;
    private final Progress progress;
    private final Workers workers = new Workers();
    private final List<FileOutcome<Document>> documents;
    private final Batch batch;
    private final Set<String> failures = new LinkedHashSet<>();

    Analysis(
            Options options,
            ScriptFiles scripts,
            ScriptFiles context,
            Function<ScriptFile, FileConventions> conventions,
            List<String> schemaFailures,
            Console console) {
        this.options = options;
        this.optimizer = new Optimizer(options);
        this.scripts = scripts;
        this.console = console;
        if (scripts.fromFolder() && scripts.list().size() > 1) {
            console.err().print("Reading " + scripts.list().size() + " files.\n");
        }
        Stream.concat(schemaFailures.stream(), scripts.failures().stream()).forEach(this::fail);
        this.progress = new Progress(console.err(), true);
        progress.show("Reading");
        this.documents = read(scripts, conventions);
        // What is wrong with a file of the context is no concern of this run.
        this.batch = optimizer.batch(Stream.concat(documents.stream(), read(context, conventions).stream())
                .flatMap(FileOutcome::stream)
                .toList());
        progress.show("");
        console.err().print(Summary.ofConflicts(batch.conflictingTables()));
    }

    Summary summary() {
        return scripts.summary(failures.size(), batch.coverage());
    }

    /** The names of the rules that this run leaves out. */
    Set<String> skippedRules() {
        return Rules.ALL.stream()
                .filter(rule -> !options.rules().contains(rule))
                .map(Rule::name)
                .collect(toSet());
    }

    Batch batch() {
        return batch;
    }

    /** Without those in the scripts themselves, which are reported in their turn. */
    List<Diagnostic> schemaErrors() {
        return optimizer.schemaErrors().stream()
                .filter(error -> documents.stream()
                        .flatMap(FileOutcome::stream)
                        .noneMatch(document ->
                                document.file().text().equals(error.source().text())))
                .toList();
    }

    /** {@code work} runs on any thread; {@code report} on this one, in the order of the files. */
    <T> void forEachScript(Function<Document, T> work, BiConsumer<ScriptFile, T> report) {
        forEach(scripts.list(), documents, work, report);
    }

    /**
     * Costs every job, and runs the rules only on the {@code length} that are listed.
     *
     * @param arguments the options with which another command sees a file as this run does
     */
    Ranking rank(int length, List<String> arguments) {
        Map<String, ScriptFile> files = new HashMap<>();
        List<Job> jobs = new ArrayList<>();
        forEachScript(batch::job, (script, job) -> {
            files.put(script.name(), script);
            job.ifPresent(jobs::add);
        });
        List<Job> listed = Ranking.costliest(jobs, length);
        Map<String, Prospect> prospects = new HashMap<>();
        forEach(
                listed.stream()
                        .map(job ->
                                requireNonNull(files.get(job.document().file().name())))
                        .toList(),
                listed.stream().<FileOutcome<Job>>map(FileOutcome.Done::new).toList(),
                batch::prospect,
                (script, prospect) -> prospects.put(script.name(), prospect));
        return Ranking.of(jobs, prospects, arguments);
    }

    /** Adds what a page says of the run as a whole. Call it once the files are done. */
    void describeOn(HtmlReport page, List<String> arguments) {
        page.add(batch.coverage());
        if (scripts.list().size() > 1) {
            page.add(rank(Ranking.USUAL_LENGTH, arguments));
            page.add(lineage());
        }
    }

    private WarehouseLineage lineage() {
        List<Document> read = documents.stream().flatMap(FileOutcome::stream).toList();
        LineageCollector collector = new LineageCollector();
        forEachScript(optimizer.batch(read, List.of(collector))::check, (script, found) -> {});
        return collector.lineage();
    }

    private <I, T> void forEach(
            List<ScriptFile> files,
            List<FileOutcome<I>> inputs,
            Function<I, T> work,
            BiConsumer<ScriptFile, T> report) {
        progress.show("Working");
        FileCount count = new FileCount(progress::tell, Console.isOnTerminal(), files.size(), System.nanoTime());
        Deque<CompletableFuture<FileOutcome<T>>> pending = new ArrayDeque<>();
        for (int i = 0; i < files.size(); i++) {
            ScriptFile script = files.get(i);
            FileOutcome<I> input = inputs.get(i);
            pending.add(workers.start(script.size(), () -> {
                FileOutcome<T> outcome = input.then(script, work);
                count.advance(System.nanoTime());
                return outcome;
            }));
        }
        for (ScriptFile script : files) {
            FileOutcome<T> outcome = pending.remove().join();
            progress.hiddenFor(() -> {
                FileOutcome<T> reported = outcome.then(script, result -> {
                    report.accept(script, result);
                    return result;
                });
                if (reported instanceof FileOutcome.Failed<T> failed) {
                    fail(failed.message());
                }
            });
        }
        progress.show("");
    }

    /** A message for each file and folder that could not be read, worked on or written. */
    List<String> failures() {
        return List.copyOf(failures);
    }

    @Override
    public void close() {
        progress.close();
        workers.close();
        optimizer.close();
    }

    private List<FileOutcome<Document>> read(ScriptFiles files, Function<ScriptFile, FileConventions> conventions) {
        List<CompletableFuture<FileOutcome<Document>>> reading = files.list().stream()
                .map(script -> workers.start(
                        script.size(),
                        () -> FileOutcome.of(script, () -> read(script, files, conventions.apply(script)))))
                .toList();
        return reading.stream().map(CompletableFuture::join).toList();
    }

    /** A file that the user names is HiveQL, whatever it looks like. */
    private static Document read(ScriptFile script, ScriptFiles all, FileConventions conventions) {
        return all.isNamed(script)
                ? Document.of(script.read(), conventions)
                : Document.found(script.read(), conventions);
    }

    /** Each message is printed once, though {@code --report} goes through the files several times. */
    private void fail(String message) {
        if (failures.add(message)) {
            console.error(message);
        }
    }
}
