package dev.hivetune.cli.compare;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.ExitCode;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.analysis.Repositories;
import dev.hivetune.cli.analysis.Workers;
import dev.hivetune.cli.engine.DurationConverter;
import dev.hivetune.cli.engine.JobScript;
import dev.hivetune.cli.files.Encodings;
import dev.hivetune.cli.files.Exclusions;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.cli.files.ScriptFiles;
import dev.hivetune.cli.options.SchemaOption;
import dev.hivetune.cli.options.SessionOptions;
import dev.hivetune.cli.options.TeamDefaults;
import dev.hivetune.engine.Engine;
import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.optimize.SparkHints;
import dev.hivetune.report.DataVerdictReport;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.VerdictReport;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.verify.SearchOptions;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import dev.hivetune.verify.real.DataVerdict;
import dev.hivetune.verify.real.DataVerifier;
import dev.hivetune.verify.table.Schema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Looks for a small database on which two scripts give different results, or with -u or"
                + " --warehouse compares them on your data. Exits with 0 if it finds no difference, 1 if it does, and 3"
                + " if it cannot tell.")
public final class VerifyCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "PATH",
            description =
                    "The original script and the one that should give the same answers; - is standard input. With --against, jobs or folders of them.")
    private List<String> paths = new ArrayList<>();

    @Option(
            names = "--against",
            paramLabel = "REVISION",
            description = "Compare each changed job with its version in this git commit.")
    private @Nullable String against;

    @Option(
            names = "--counterexample",
            paramLabel = "FILE",
            description = "Save the database, if one is found, as HiveQL.")
    private @Nullable String counterexample;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the databases. Default: 1.")
    private @Nullable Long seed;

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description =
                    "The search stops after this time, such as 30s or 10m. Default: 5s, and on your data no limit.")
    private @Nullable Duration budget;

    @Mixin
    private final RealDataOptions data = new RealDataOptions();

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    private final Console console;

    public VerifyCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (against != null) {
            return compareWith(new GitRevision(against));
        } else if (paths.size() != 2) {
            throw new UserError("verify takes two scripts, or --against REVISION and any number");
        }
        String first = paths.get(0);
        String second = paths.get(1);
        if (first.equals("-") && second.equals("-")) {
            throw new UserError("only one of the scripts can come from standard input");
        }
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        Encodings encoding = session.encoding(defaults);
        List<JobScript> jobs = Stream.of(first, second)
                .map(name -> ScriptFile.named(name, console, encoding))
                .map(file -> data.isGiven(console)
                        ? JobScript.withoutShell(file.read())
                        : JobScript.of(
                                file.read(), session.conventions(defaults).apply(file)))
                .toList();
        List<Source> sources = jobs.stream().map(JobScript::sql).toList();
        List<Source> ddl = schema.read(defaults, console, encoding);
        List<Source> all = Stream.concat(ddl.stream(), sources.stream()).toList();
        Settings ofFirst = session.settings(defaults, ScriptFile.named(first, console, encoding), sources.get(0));
        Settings settings = ofFirst.target().isSpark()
                        || !(SparkHints.occurIn(sources.get(1)) || jobs.stream().anyMatch(JobScript::callsSpark))
                ? ofFirst
                : ofFirst.withTarget(Target.ANY_SPARK);
        List<Diagnostic> errors = all.stream()
                .flatMap(source -> Diagnostic.syntaxErrors(source, settings.target()).stream())
                .toList();
        if (!errors.isEmpty()) {
            console.err().print(TerminalReport.diagnostics(errors, false));
            return ExitCode.ERROR;
        }

        Secrets secrets =
                Secrets.in(sources.get(0).file(), all.stream().map(Source::file).toList(), settings);
        if (data.isGiven(console)) {
            return compareOnData(sources.get(0), sources.get(1), data.choice().requireHive(console, settings), secrets);
        }
        Schema tables = Schema.of(ddl.stream().map(ScriptParser::parse).toList(), settings);
        return search(sources.get(0), sources.get(1), tables, all, encoding.usual(), secrets);
    }

    private int compareWith(GitRevision revision) {
        if (counterexample != null || data.isGiven(console) || data.trustsCode()) {
            throw new UserError("--against cannot go with --counterexample, -u, --warehouse or --trust-code");
        }
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        Encodings encodings = session.encoding(defaults);
        ScriptFiles files = ScriptFiles.find(
                paths, new Exclusions(defaults.folder(), defaults.list("exclude")), console, encodings);
        if (!files.failures().isEmpty()) {
            throw new UserError(files.failures().get(0));
        }
        try (Workers workers = new Workers()) {
            Repositories repositories = new Repositories(
                    session.settings(defaults),
                    schema.read(defaults, console, encodings),
                    defaults,
                    session,
                    console,
                    workers);
            return new ChangedJobs(revision, repositories, searchOptions(), console).verify(files.list());
        }
    }

    private SearchOptions searchOptions() {
        return SearchOptions.of(
                Objects.requireNonNullElse(seed, 1L), Objects.requireNonNullElse(budget, SearchOptions.DEFAULT_BUDGET));
    }

    static int exitCodeOf(Verdict verdict) {
        if (verdict instanceof Verdict.Different) {
            return ExitCode.FOUND;
        }
        return verdict instanceof Verdict.Undecided ? ExitCode.UNDECIDED : ExitCode.DONE;
    }

    private int compareOnData(Source one, Source other, Settings settings, Secrets secrets) {
        if (counterexample != null || seed != null) {
            throw new UserError("--counterexample and --seed are for the search, and cannot go with -u or --warehouse");
        }
        return data.protecting(
                        console,
                        settings,
                        Objects.requireNonNullElse(budget, Budget.ENDLESS),
                        (protection, progress) -> {
                            try (Engine engine = data.open(console, settings, progress)) {
                                return DataVerifier.verify(engine, protection, one, other, progress::show);
                            }
                        })
                .map(verdict -> tell(verdict, one, other, secrets))
                .orElse(ExitCode.ERROR);
    }

    private int tell(DataVerdict verdict, Source one, Source other, Secrets secrets) {
        console.out()
                .print(new DataVerdictReport(
                                one.name(), other.name(), data.choice().description(console), secrets)
                        .of(verdict));
        if (verdict.isDifferent()) {
            return ExitCode.FOUND;
        }
        return verdict.doubt().isPresent() ? ExitCode.UNDECIDED : ExitCode.DONE;
    }

    private int search(
            Source one, Source other, Schema tables, List<Source> inputs, Charset encoding, Secrets secrets) {
        if (data.trustsCode()) {
            throw new UserError("--trust-code needs -u or --warehouse; the search runs none of your code");
        }
        Optional<Path> target = Optional.ofNullable(counterexample).map(name -> writable(name, inputs));
        try (Verifier verifier = new Verifier()) {
            Verdict verdict = verifier.verify(one, other, tables, searchOptions());
            console.out().print(new VerdictReport(one.name(), other.name(), secrets).of(verdict));
            if (verdict instanceof Verdict.Different different) {
                target.ifPresent(file -> save(file, different.asHiveQl(), encoding));
            }
            return exitCodeOf(verdict);
        }
    }

    /** A slip of the shell's completion must not put the counterexample over one of the scripts. */
    private Path writable(String name, List<Source> inputs) {
        Path file = console.workingFolder().resolve(name);
        try {
            for (Source input : inputs) {
                Path read = console.workingFolder().resolve(input.name());
                if (Files.exists(file) && Files.exists(read) && Files.isSameFile(file, read)) {
                    throw new UserError("--counterexample would replace " + input.name());
                }
            }
        } catch (IOException e) {
            throw UserError.of("write", name, e);
        }
        return file;
    }

    private static void save(Path file, String script, Charset encoding) {
        try {
            Files.writeString(file, script, encoding);
        } catch (IOException e) {
            throw UserError.of("write", file, e);
        }
    }
}
