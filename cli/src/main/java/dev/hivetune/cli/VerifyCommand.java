package dev.hivetune.cli;

import dev.hivetune.optimize.Diagnostic;
import dev.hivetune.report.TerminalReport;
import dev.hivetune.report.VerdictReport;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.syntax.tree.Script;
import dev.hivetune.verify.SearchOptions;
import dev.hivetune.verify.Verdict;
import dev.hivetune.verify.Verifier;
import dev.hivetune.verify.table.Schema;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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
        description =
                "Looks for a small database on which two scripts give different results. Exits with 0 if it finds none, 1 if it does, and 3 if it cannot tell.")
final class VerifyCommand implements Callable<Integer> {
    private static final int MILLISECONDS = 1000;

    @Parameters(index = "0", paramLabel = "A", description = "The original script, or - for standard input.")
    private String first = "";

    @Parameters(index = "1", paramLabel = "B", description = "The script that should give the same answers.")
    private String second = "";

    @Option(
            names = "--counterexample",
            paramLabel = "FILE",
            description = "Save the database, if one is found, as HiveQL.")
    private @Nullable String counterexample;

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the databases. Default: 1.")
    private long seed = 1;

    @Option(names = "--budget", paramLabel = "SECONDS", description = "How long to search at most. Default: 5.")
    private String budget = String.valueOf(SearchOptions.DEFAULT_BUDGET.toSeconds());

    @Mixin
    private final SchemaOption schema = new SchemaOption();

    @Mixin
    private final SessionOptions session = new SessionOptions();

    private final Console console;

    VerifyCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (first.equals("-") && second.equals("-")) {
            throw new UserError("only one of the scripts can come from standard input");
        }
        SearchOptions options = SearchOptions.of(seed, budget());
        TeamDefaults defaults = TeamDefaults.find(console.workingFolder());
        Charset encoding = session.encoding(defaults);
        List<Source> sources = Stream.of(first, second)
                .map(name -> ScriptFile.named(name, console, encoding).read())
                .toList();
        List<Script> ddl = schema.read(defaults, console, encoding).stream()
                .map(ScriptParser::parse)
                .toList();
        List<Script> all = Stream.concat(ddl.stream(), sources.stream().map(ScriptParser::parse))
                .toList();
        List<Diagnostic> errors = all.stream()
                .flatMap(script -> Diagnostic.syntaxErrors(script).stream())
                .toList();
        if (!errors.isEmpty()) {
            errors.forEach(error -> console.err().print(TerminalReport.diagnostic(error)));
            return ExitCode.ERROR;
        }
        Optional<Path> target = Optional.ofNullable(counterexample).map(name -> writable(name, all));
        try (Verifier verifier = new Verifier()) {
            Verdict verdict = verifier.verify(
                    sources.get(0), sources.get(1), Schema.of(ddl, session.settings(defaults)), options);
            console.out()
                    .print(VerdictReport.of(
                            verdict, sources.get(0).name(), sources.get(1).name()));
            if (verdict instanceof Verdict.Different different) {
                target.ifPresent(file -> save(file, different.asHiveQl(), encoding));
                return ExitCode.FOUND;
            }
            return verdict instanceof Verdict.Undecided ? ExitCode.UNDECIDED : ExitCode.DONE;
        }
    }

    private Duration budget() {
        if (!budget.matches("(?=.*[1-9])\\d{1,6}(\\.\\d+)?s?")) {
            throw new UserError("--budget takes a number of seconds above 0, not '" + budget + "'");
        }
        return Duration.ofMillis(Math.round(Double.parseDouble(budget.replace("s", "")) * MILLISECONDS));
    }

    /** A slip of the shell's completion must not put the counterexample over one of the scripts. */
    private Path writable(String name, List<Script> inputs) {
        Path file = console.workingFolder().resolve(name);
        try {
            for (Script input : inputs) {
                Path read = console.workingFolder().resolve(input.source().name());
                if (Files.exists(file) && Files.exists(read) && Files.isSameFile(file, read)) {
                    throw new UserError(
                            "--counterexample would replace " + input.source().name());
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
