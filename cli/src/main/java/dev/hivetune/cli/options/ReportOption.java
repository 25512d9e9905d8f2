package dev.hivetune.cli.options;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.report.html.ReportedCommand;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code --report}. Without it, nothing of the page is loaded. */
public final class ReportOption {
    private static final String NAME = "--report";

    @Option(
            names = NAME,
            paramLabel = "FILE.html",
            description = "Also write an HTML report with the gains, a diff for each change, and what was left alone.")
    private @Nullable Path file;

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    /** Call it before the work starts, so that a page that cannot be written costs no time. */
    public Optional<ReportFile> open(ReportedCommand reported, List<ScriptFile> scripts, Console console) {
        if (file == null) {
            return Optional.empty();
        }
        Stream<Path> inputs =
                Stream.concat(scripts.stream().flatMap(script -> script.path().stream()), otherArguments(console));
        return Optional.of(ReportFile.open(file, inputs.toList(), reported, console));
    }

    /** Whatever else on the command line could name a file: a schema, statistics, a password. */
    private Stream<Path> otherArguments(Console console) {
        return requireNonNull(command).options().stream()
                .filter(option -> !option.longestName().equals(NAME))
                .flatMap(option -> option.stringValues().stream())
                .flatMap(value -> asPath(value, console));
    }

    private static Stream<Path> asPath(String value, Console console) {
        try {
            return Stream.of(console.workingFolder().resolve(value));
        } catch (InvalidPathException notAFile) {
            return Stream.empty();
        }
    }
}
