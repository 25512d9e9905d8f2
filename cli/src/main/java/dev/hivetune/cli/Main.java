package dev.hivetune.cli;

import static java.util.stream.Collectors.joining;

import dev.hivetune.cli.analysis.CheckCommand;
import dev.hivetune.cli.analysis.LineageCommand;
import dev.hivetune.cli.analysis.OptimizeCommand;
import dev.hivetune.cli.analysis.RankCommand;
import dev.hivetune.cli.analysis.ShareCommand;
import dev.hivetune.cli.compare.TuneCommand;
import dev.hivetune.cli.compare.VerifyCommand;
import dev.hivetune.cli.engine.SecretArguments;
import dev.hivetune.cli.generate.GenerateCommand;
import dev.hivetune.cli.run.RunCommand;
import dev.hivetune.cli.test.TestCommand;
import dev.hivetune.report.secrets.Secrets;
import dev.hivetune.syntax.DeepStack;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code hivetune} command. */
@Command(
        name = "hivetune",
        description = "Rewrites slow HiveQL into a faster script with the same answers.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 110,
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private record Subcommand(String name, Function<Console, Object> create) {}

    private static final List<Subcommand> SUBCOMMANDS = List.of(
            new Subcommand("optimize", OptimizeCommand::new),
            new Subcommand("check", CheckCommand::new),
            new Subcommand("rank", RankCommand::new),
            new Subcommand("lineage", LineageCommand::new),
            new Subcommand("share", ShareCommand::new),
            new Subcommand("tune", TuneCommand::new),
            new Subcommand("verify", VerifyCommand::new),
            new Subcommand("test", TestCommand::new),
            new Subcommand("run", RunCommand::new),
            new Subcommand("stats", StatsCommand::new),
            new Subcommand("generate", GenerateCommand::create),
            new Subcommand("rules", RulesCommand::new));

    private Main() {}

    public static void main(String[] arguments) {
        // Hive's classes take letter case, month names and digits from it, and a cluster's is not the laptop's.
        Locale.setDefault(Locale.US);
        System.exit(DeepStack.call(() -> run(Console.system(), arguments)));
    }

    /** Runs one command line, and returns its exit code. */
    public static int run(Console console, String... arguments) {
        Optional<String> complaint = SecretArguments.complaint(List.of(arguments));
        if (complaint.isPresent()) {
            console.error(complaint.get());
            return ExitCode.ERROR;
        }
        int code;
        try {
            CommandLine line = commandLine(console, List.of(arguments));
            code = line.getExecutionStrategy().execute(line.parseArgs(arguments));
        } catch (CommandLine.ParameterException error) {
            code = misused(console, error, List.of(arguments));
        } catch (RuntimeException | Error error) {
            // Left to Java, it would end in exit code 1, which means findings.
            code = failed(console, error);
        }
        // A script that was cut short by a full disk must not pass for a whole one.
        if (console.out().checkError()) {
            console.error("cannot write to standard output");
            return ExitCode.ERROR;
        }
        return code;
    }

    /** Has only the subcommand that the arguments name, if any: reading all their annotations slows a short run. */
    public static CommandLine commandLine(Console console, List<String> arguments) {
        List<Subcommand> named = SUBCOMMANDS.stream()
                .filter(subcommand -> arguments.indexOf(subcommand.name()) == 0)
                .toList();
        CommandLine line = new CommandLine(new Main());
        for (Subcommand subcommand : named.isEmpty() ? SUBCOMMANDS : named) {
            line.addSubcommand(subcommand.name(), subcommand.create().apply(console));
        }
        return line.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(console.out(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(console.err(), true, StandardCharsets.UTF_8));
    }

    private static int misused(Console console, CommandLine.ParameterException error, List<String> arguments) {
        if (arguments.isEmpty()) {
            error.getCommandLine().usage(error.getCommandLine().getErr());
            return ExitCode.ERROR;
        }
        String guess = error instanceof CommandLine.UnmatchedArgumentException unmatched
                ? unmatched.getSuggestions().stream()
                        .limit(1)
                        .map(word -> " Did you mean " + word + "?")
                        .collect(joining())
                : "";
        console.error(SecretArguments.hiddenIn(messageOf(error), arguments) + "\nSee '"
                + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'." + guess);
        return ExitCode.ERROR;
    }

    /** For a wrong choice, picocli would list the names of Java's constants. */
    private static String messageOf(CommandLine.ParameterException error) {
        return error.getArgSpec() instanceof CommandLine.Model.OptionSpec option
                        && option.type().isEnum()
                        && option.paramLabel().contains("|")
                        && error.getValue() != null
                ? option.longestName() + " takes one of " + option.paramLabel().replace("|", ", ") + ", not '"
                        + error.getValue() + "'"
                : String.valueOf(error.getMessage());
    }

    private static int failed(Console console, Throwable thrown) {
        boolean isWrapped =
                thrown instanceof CommandLine.ExecutionException || thrown instanceof ExceptionInInitializerError;
        Throwable error = isWrapped ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        if (error instanceof UserError) {
            console.error(String.valueOf(error.getMessage()));
        } else if (error instanceof OutOfMemoryError) {
            console.error("out of memory; give Java more, as with HIVETUNE_OPTS=-Xmx8g");
        } else {
            console.error("internal error: " + Secrets.NONE.hiddenIn(error.toString()));
        }
        return ExitCode.ERROR;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"hivetune " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
