package dev.hivetune.cli.compare;

import dev.hivetune.catalog.Settings;
import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.cli.engine.EngineChoice;
import dev.hivetune.cli.engine.Interruption;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.report.Cells;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.sandbox.CannotRun;
import dev.hivetune.sandbox.Protection;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code tune} and {@code verify} take to work on the user's data, and how either ends on Ctrl-C or a failure. */
final class RealDataOptions {

    /** Work that writes only through a sandbox with this protection. */
    interface Work<T> {
        T run(Protection protection, Progress progress);
    }

    @Mixin
    private final EngineChoice choice = new EngineChoice();

    @Option(
            names = "--trust-code",
            description =
                    "Allow the script's own jars, functions and TRANSFORM programs. They run several times, so they must have no side effects.")
    private boolean trustsCode;

    boolean isGiven(Console console) {
        return choice.isGiven(console);
    }

    boolean trustsCode() {
        return trustsCode;
    }

    EngineChoice choice() {
        return choice;
    }

    /** A misspelt warehouse is an error, and not an empty one that a scratch table then creates. */
    Engine open(Console console, Settings settings, Progress progress) {
        if (choice.server(console).isEmpty()) {
            choice.survey(console, settings, progress).close();
        }
        return choice.open(console, settings, progress);
    }

    /** Empty after Ctrl-C, which ends the budget. The process then waits until the work has removed its tables. */
    <T> Optional<T> protecting(Console console, Settings settings, Duration time, Work<T> work) {
        try (Interruption interruption = new Interruption(choice.server(console).isPresent());
                Progress progress = new Progress(console.err(), Console.isOnTerminal())) {
            interruption.runs(() -> {});
            T result =
                    work.run(new Protection(settings, trustsCode, Budget.of(time, interruption::happened)), progress);
            if (interruption.happened()) {
                // Said here, while the process is still held.
                progress.hiddenFor(() -> console.error("interrupted; none of your tables was written"));
                return Optional.empty();
            }
            return Optional.of(result);
        } catch (EngineException e) {
            throw new UserError(Cells.printable(String.valueOf(e.getMessage()))
                    + "\nOnly temporary tables were written, which end with the session.");
        } catch (CannotRun e) {
            throw new UserError("cannot start on " + choice.description(console) + ": " + Cells.printable(e.reason()));
        }
    }
}
