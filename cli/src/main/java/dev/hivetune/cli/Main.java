package dev.hivetune.cli;

import dev.hivetune.cli.engine.SecretArguments;
import dev.hivetune.cli.generate.GenerateCommand;
import dev.hivetune.cli.run.RunCommand;
import dev.hivetune.syntax.DeepStack;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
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
        usageHelpWidth = 110,
        synopsisSubcommandLabel = "COMMAND")
public final class Main {
    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        AtomicInteger code = new AtomicInteger(ExitCode.ERROR);
        Thread worker = DeepStack.newThread(() -> code.set(run(Console.system(), arguments)));
        worker.start();
        worker.join();
        System.exit(code.get());
    }

    /** Runs one command line, and returns its exit code. */
    public static int run(Console console, String... arguments) {
        Optional<String> complaint = SecretArguments.complaint(List.of(arguments));
        if (complaint.isPresent()) {
            console.error(complaint.get());
            return ExitCode.ERROR;
        }
        int code = new CommandLine(new Main())
                .addSubcommand(new OptimizeCommand(console))
                .addSubcommand(new CheckCommand(console))
                .addSubcommand(new VerifyCommand(console))
                .addSubcommand(new RunCommand(console))
                .addSubcommand(GenerateCommand.create(console))
                .addSubcommand(new RulesCommand(console))
                .addSubcommand(new StatsCommand(console))
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(new PrintWriter(console.out(), true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(console.err(), true, StandardCharsets.UTF_8))
                .setParameterExceptionHandler((error, given) -> misused(console, error, List.of(given)))
                .setExecutionExceptionHandler((error, command, parsed) -> failed(console, error))
                .execute(arguments);
        // A script that was cut short by a full disk must not pass for a whole one.
        if (console.out().checkError()) {
            console.error("cannot write to standard output");
            return ExitCode.ERROR;
        }
        return code;
    }

    private static int misused(Console console, CommandLine.ParameterException error, List<String> arguments) {
        console.error(SecretArguments.hiddenIn(String.valueOf(error.getMessage()), arguments) + "\nSee '"
                + error.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.ERROR;
    }

    private static int failed(Console console, Exception error) {
        console.error(error instanceof UserError ? String.valueOf(error.getMessage()) : "internal error: " + error);
        return ExitCode.ERROR;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"hivetune " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
