package dev.hivetune.cli.analysis;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.Exclusions;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.Document;
import dev.hivetune.optimize.Options;
import dev.hivetune.optimize.RunnableJobs;
import dev.hivetune.optimize.RunnableJobs.RunnableJob;
import dev.hivetune.syntax.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Reads the repository around each job once, for its DDL and for the calls that show a job to be Spark's. */
public final class Repositories {
    private record Repository(RunnableJobs jobs, Map<Path, Document> documents) {}

    private final Options options;
    private final TeamDefaults defaults;
    private final SessionOptions session;
    private final Console console;
    private final Workers workers;
    private final Map<Path, Repository> read = new HashMap<>();

    public Repositories(
            Settings settings,
            List<Source> schema,
            TeamDefaults defaults,
            SessionOptions session,
            Console console,
            Workers workers) {
        this.options = new Options(settings, schema, List.of(), Map.of(), Statistics.NONE);
        this.defaults = defaults;
        this.session = session;
        this.console = console;
        this.workers = workers;
    }

    /** Throws {@link UserError} or {@link Unverifiable} if the job cannot be read. */
    public RunnableJob jobAt(Path file) {
        Path path = file.toAbsolutePath().normalize();
        if (!Files.isRegularFile(path)) {
            throw new UserError(
                    "the job " + nameOf(path) + (Files.exists(path) ? " is not a file" : " does not exist"));
        }
        Repository repository = read.computeIfAbsent(rootOf(path), this::readRepository);
        Document known = repository.documents.get(path);
        return repository.jobs.of(
                known != null
                        ? known
                        : documentOf(ScriptFile.named(nameOf(path), console, session.encoding(defaults))));
    }

    /** Of another version of a file. */
    public Source scriptOf(ScriptFile file, Source version) {
        return RunnableJobs.scriptOf(
                Document.found(version, session.conventions(defaults).apply(file)));
    }

    /** It does not depend on the working folder, so a test sees the same DDL from wherever it is run. */
    private static Path rootOf(Path job) {
        Path folder = Objects.requireNonNull(job.getParent());
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(above -> Files.exists(above.resolve(".git")) || Files.exists(above.resolve("hivetune.toml")))
                .findFirst()
                .orElse(folder);
    }

    /** Another file that cannot be read leaves its tables without DDL, and {@code check} reports it. */
    private Repository readRepository(Path root) {
        List<ScriptFile> files;
        try {
            files = ScriptFiles.find(
                            List.of(nameOf(root)),
                            new Exclusions(defaults.folder(), defaults.list("exclude")),
                            console,
                            session.encoding(defaults))
                    .list();
        } catch (UserError noScripts) {
            files = List.of();
        }
        Map<Path, CompletableFuture<FileOutcome<Document>>> reading = new LinkedHashMap<>();
        files.forEach(file -> reading.put(
                file.path().orElseThrow().toAbsolutePath().normalize(),
                workers.start(file.size(), () -> FileOutcome.of(file, () -> documentOf(file)))));
        Map<Path, Document> documents = new LinkedHashMap<>();
        reading.forEach((path, outcome) -> outcome.join().stream().forEach(document -> documents.put(path, document)));
        return new Repository(new RunnableJobs(options, List.copyOf(documents.values())), documents);
    }

    private Document documentOf(ScriptFile file) {
        return Document.found(file.read(), session.conventions(defaults).apply(file));
    }

    private String nameOf(Path path) {
        Path working = console.workingFolder().toAbsolutePath().normalize();
        return (path.startsWith(working) ? working.relativize(path) : path).toString();
    }
}
