package dev.hivetune.cli.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.analysis.Repositories;
import dev.hivetune.cli.analysis.Workers;
import dev.hivetune.cli.files.AtomicFile;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.options.SchemaOption;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.optimize.RunnableJobs.RunnableJob;
import dev.hivetune.report.JUnitReport;
import dev.hivetune.report.TestReport;
import dev.hivetune.report.TestResult;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.Source;
import dev.hivetune.verify.job.JobTest;
import dev.hivetune.verify.job.JobTester;
import dev.hivetune.verify.job.Mismatch;
import dev.hivetune.verify.job.Recording;
import dev.hivetune.verify.program.Unverifiable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description =
                "Runs the regression tests of jobs on the embedded engine, or records one. Exits with 1 if a test fails.",
        sortOptions = false)
public final class TestCommand implements Callable<Integer> {
    private static final String EXTENSION = ".test";

    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "Tests, jobs that have one, or folders of tests. With --record, jobs.")
    private List<String> paths = new ArrayList<>();

    @Option(names = "--record", description = "Make up rows for a job, run it, and write JOB.test beside it.")
    private boolean records;

    @Option(names = "--update", description = "Accept the new output of each test that fails.")
    private boolean updates;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the results as JUnit XML.")
    private @Nullable String junit;

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    private final Console console;

    /** Each has an engine of its own, and serves one thread at a time. */
    private final Queue<JobTester> idle = new ConcurrentLinkedQueue<>();

    public TestCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (records && (updates || junit != null)) {
            throw new UserError("--record cannot go with --update or --junit");
        }
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        List<ScriptFile> files = (records ? paths.stream() : paths.stream().flatMap(this::testsIn))
                .distinct()
                .map(name -> ScriptFile.named(name, console, UTF_8))
                .toList();
        Settings settings = withoutSecrets(session.settings(defaults));
        List<Source> ddl = schema.read(defaults, console, session.encoding(defaults));
        List<TestResult> results = new ArrayList<>();
        try (Workers workers = new Workers()) {
            Repositories repositories = new Repositories(settings, ddl, defaults, session, console, workers);
            List<CompletableFuture<TestResult>> pending = files.stream()
                    .map(file -> start(file, repositories, workers))
                    .toList();
            for (CompletableFuture<TestResult> next : pending) {
                results.add(next.join());
                console.out().print(TestReport.of(next.join()));
            }
        } finally {
            idle.forEach(JobTester::close);
        }
        console.err().print(TestReport.summary(results));
        Optional.ofNullable(junit).ifPresent(name -> writeJUnit(name, results));
        if (results.stream().anyMatch(result -> result.outcome() instanceof TestResult.Broken)) {
            return records ? ExitCode.ERROR : ExitCode.FOUND;
        }
        return results.stream().anyMatch(result -> result.outcome() instanceof TestResult.Failed)
                ? ExitCode.FOUND
                : ExitCode.DONE;
    }

    /** A variable's value goes into the test file, which is meant to be committed. */
    private static Settings withoutSecrets(Settings settings) {
        Map<String, String> harmless = new HashMap<>(settings.variables());
        harmless.entrySet()
                .removeIf(
                        variable -> !Secrets.NONE.hiddenIn(variable.toString()).equals(variable.toString()));
        return new Settings(settings.target(), settings.configuration(), harmless);
    }

    private Stream<String> testsIn(String argument) {
        Path path = console.workingFolder().resolve(argument);
        if (!Files.isDirectory(path)) {
            return Stream.of(
                    argument.endsWith(EXTENSION) || !Files.exists(Path.of(path + EXTENSION))
                            ? argument
                            : argument + EXTENSION);
        }
        try (Stream<Path> below = Files.walk(path.toRealPath())) {
            Path start = path.toRealPath();
            List<String> tests = below.map(start::relativize)
                    .filter(file -> file.toString().endsWith(EXTENSION) && Files.isRegularFile(start.resolve(file)))
                    .filter(file -> !("/" + file).matches(".*[/\\\\]\\..*"))
                    .map(file -> Path.of(argument).resolve(file).normalize().toString())
                    .sorted()
                    .toList();
            if (tests.isEmpty()) {
                throw new UserError(
                        argument + " holds no " + EXTENSION + " file; hivetune test --record JOB makes one");
            }
            return tests.stream();
        } catch (IOException e) {
            throw UserError.of("search", argument, e);
        } catch (UncheckedIOException e) {
            throw UserError.of("search", argument, Objects.requireNonNull(e.getCause()));
        }
    }

    /** The files are read on this thread, since reading a repository takes all the workers. */
    private CompletableFuture<TestResult> start(ScriptFile file, Repositories repositories, Workers workers) {
        try {
            Path path = file.path().orElseThrow(() -> new UserError("test does not read standard input"));
            if (records) {
                requireNoTest(file, path);
                RunnableJob job = repositories.jobAt(path);
                return workers.start(0, () -> timed(file, job, tester -> record(tester, job, file, path)));
            }
            JobTest test = JobTest.parse(file.read());
            RunnableJob job = repositories.jobAt(path.resolveSibling(test.job()));
            return workers.start(0, () -> timed(file, job, tester -> run(tester, job, file, test)));
        } catch (RuntimeException failure) {
            return CompletableFuture.completedFuture(
                    new TestResult(file.name(), broken(failure, Secrets.NONE), Duration.ZERO));
        }
    }

    private static void requireNoTest(ScriptFile job, Path path) {
        if (Files.exists(Path.of(path + EXTENSION))) {
            throw new UserError(
                    job.name() + EXTENSION + " exists; --update accepts new output, and for new rows delete it first");
        }
    }

    private TestResult timed(ScriptFile file, RunnableJob job, Function<JobTester, TestResult.Outcome> work) {
        JobTester tester = Objects.requireNonNullElseGet(idle.poll(), JobTester::new);
        long start = System.nanoTime();
        TestResult.Outcome outcome;
        try {
            outcome = work.apply(tester);
        } catch (RuntimeException failure) {
            outcome = broken(failure, Secrets.in(job.script().file()));
        } finally {
            idle.add(tester);
        }
        return new TestResult(file.name(), outcome, Duration.ofNanos(System.nanoTime() - start));
    }

    private static TestResult.Outcome broken(RuntimeException failure, Secrets secrets) {
        if (failure instanceof Unverifiable refusal) {
            return new TestResult.Broken(refusal.position() + ": " + secrets.surelyHiddenIn(refusal.reason()));
        }
        return new TestResult.Broken(
                failure instanceof UserError
                        ? String.valueOf(failure.getMessage())
                        : "internal error: " + secrets.surelyHiddenIn(failure.toString()));
    }

    private static TestResult.Outcome record(JobTester tester, RunnableJob job, ScriptFile file, Path path) {
        Recording recording = tester.record(job.script(), job.session(), String.valueOf(path.getFileName()));
        try {
            Files.writeString(Path.of(path + EXTENSION), recording.text(), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw UserError.of("write", file.name() + EXTENSION, e);
        }
        return new TestResult.Recorded(file.name() + EXTENSION, recording);
    }

    private TestResult.Outcome run(JobTester tester, RunnableJob job, ScriptFile file, JobTest test) {
        try {
            List<Mismatch> mismatches = tester.run(test, job.script(), job.session());
            if (mismatches.isEmpty() || !updates) {
                return mismatches.isEmpty() ? new TestResult.Passed() : new TestResult.Failed(mismatches);
            }
        } catch (Unverifiable failure) {
            // The job may have other columns or tables than the test expects. Any other fault stops the update too.
            if (!updates) {
                throw failure;
            }
        }
        file.replace(test.source(), tester.updated(test, job.script(), job.session()));
        return new TestResult.Updated();
    }

    private void writeJUnit(String name, List<TestResult> results) {
        try {
            AtomicFile.write(
                    console.workingFolder().resolve(name),
                    JUnitReport.of(results).getBytes(UTF_8));
        } catch (IOException e) {
            throw UserError.of("write", name, e);
        }
    }
}
