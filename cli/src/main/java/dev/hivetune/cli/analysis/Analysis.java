package dev.hivetune.cli.analysis;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.optimize.Batch;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.FileConventions;
import dev.hivetune.optimize.Optimizer;
import dev.hivetune.report.Summary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** One run of {@code check} or {@code optimize}: the files are worked on side by side, and reported in their order. */
final class Analysis implements AutoCloseable {
    private final Optimizer optimizer;
    private final ScriptFiles scripts;
    private final Console console;
    private final Progress progress;
    private final Workers workers = new Workers();
    private final List<FileOutcome<Document>> documents;
    private final Batch batch;
    private final List<String> failures = new ArrayList<>();

    Analysis(
            Optimizer optimizer,
            ScriptFiles scripts,
            Function<ScriptFile, FileConventions> conventions,
            List<String> schemaFailures,
            Console console) {
        this.optimizer = optimizer;
        this.scripts = scripts;
        this.console = console;
        if (scripts.fromFolder() && scripts.list().size() > 1) {
            console.err().print("Reading " + scripts.list().size() + " files.\n");
        }
        Stream.concat(schemaFailures.stream(), scripts.failures().stream()).forEach(this::fail);
        this.progress = new Progress(console.err(), true);
        progress.show("Reading");
        List<CompletableFuture<FileOutcome<Document>>> reading = scripts.list().stream()
                .map(script -> workers.start(
                        script.size(),
                        () -> FileOutcome.of(script, () -> read(script, scripts, conventions.apply(script)))))
                .toList();
        this.documents = reading.stream().map(CompletableFuture::join).toList();
        this.batch =
                optimizer.batch(documents.stream().flatMap(FileOutcome::stream).toList());
        progress.show("");
        console.err().print(Summary.ofConflicts(batch.conflictingTables()));
    }

    Summary summary() {
        return scripts.summary(failures.size(), batch.coverage());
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
        progress.show("Working");
        FileCount count = new FileCount(progress::tell, Console.isOnTerminal(), documents.size(), System.nanoTime());
        Deque<CompletableFuture<FileOutcome<T>>> pending = new ArrayDeque<>();
        for (int i = 0; i < documents.size(); i++) {
            ScriptFile script = scripts.list().get(i);
            FileOutcome<Document> document = documents.get(i);
            pending.add(workers.start(script.size(), () -> {
                FileOutcome<T> outcome = document.then(script, work);
                count.advance(System.nanoTime());
                return outcome;
            }));
        }
        for (ScriptFile script : scripts.list()) {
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

    /** A file that the user names is HiveQL, whatever it looks like. */
    private static Document read(ScriptFile script, ScriptFiles all, FileConventions conventions) {
        return all.isNamed(script)
                ? Document.of(script.read(), conventions)
                : Document.found(script.read(), conventions);
    }

    private void fail(String message) {
        console.error(message);
        failures.add(message);
    }
}
