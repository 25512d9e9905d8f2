package dev.hivetune.cli.files;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.optimize.Coverage;
import dev.hivetune.report.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/**
 * The scripts that command-line arguments name, each once. A folder stands for the scripts below it.
 *
 * @param arguments those that the user has chosen
 * @param failures a message for each folder that could not be searched
 */
public record ScriptFiles(List<ScriptFile> list, Set<String> arguments, boolean fromFolder, List<String> failures) {
    public static ScriptFiles find(
            List<String> arguments, Exclusions exclusions, Console console, Encodings encodings) {
        Predicate<Path> isExcluded = exclusions.ofArguments();
        Map<Optional<Path>, ScriptFile> found = new LinkedHashMap<>();
        List<String> failures = new ArrayList<>();
        boolean fromFolder = false;
        for (String argument : arguments) {
            ScriptFile named = ScriptFile.named(argument, console, encodings);
            if (named.path().filter(isExcluded).isPresent()) {
                continue;
            }
            boolean isFolder = named.path().filter(Files::isDirectory).isPresent();
            fromFolder |= isFolder;
            for (ScriptFile script : isFolder ? below(named, exclusions, encodings, failures) : List.of(named)) {
                found.merge(
                        script.path().map(ScriptFiles::identity),
                        script,
                        (first, again) ->
                                first.path().filter(Files::isSymbolicLink).isPresent() ? again : first);
            }
        }
        Collections.sort(failures);
        if (found.isEmpty() && !failures.isEmpty()) {
            throw new UserError(failures.get(0));
        }
        return new ScriptFiles(
                List.copyOf(found.values()),
                exclusions.forced() ? Set.of() : Set.copyOf(arguments),
                fromFolder,
                List.copyOf(failures));
    }

    /** Whether it is one of the arguments itself, and not only below one. */
    public boolean isNamed(ScriptFile script) {
        return script.path().isEmpty() || arguments.contains(script.name());
    }

    /** Without the files that {@code others} has too. */
    public ScriptFiles without(ScriptFiles others) {
        if (list.isEmpty()) {
            return this;
        }
        Set<Optional<Path>> taken = others.list.stream()
                .map(script -> script.path().map(ScriptFiles::identity))
                .collect(toSet());
        return new ScriptFiles(
                list.stream()
                        .filter(script -> !taken.contains(script.path().map(ScriptFiles::identity)))
                        .toList(),
                arguments,
                fromFolder,
                failures);
    }

    /** The lowest that holds them all, from the working folder. */
    public String commonFolder(Path workingFolder) {
        Path folder = PatchPaths.foldersAbove(list).stream().findFirst().orElse(workingFolder);
        return folder.equals(workingFolder)
                ? "."
                : workingFolder.relativize(folder).toString();
    }

    public boolean includeStandardInput() {
        return list.stream().anyMatch(script -> script.path().isEmpty());
    }

    public Summary summary(int failed, Coverage coverage) {
        return new Summary(list.size(), fromFolder || list.size() > 1, failed, coverage);
    }

    private static List<ScriptFile> below(
            ScriptFile folder, Exclusions exclusions, Encodings encodings, List<String> failures) {
        Path path = folder.path().orElseThrow();
        Path spelt = Path.of(folder.name());
        BiConsumer<Path, IOException> unreadable =
                (inner, cause) -> failures.add(UserError.describe("search", spelt.resolve(inner), cause));
        int failedBefore = failures.size();
        try {
            List<Path> files = FolderSearch.below(path, folder.console(), exclusions, unreadable);
            if (files.isEmpty() && failures.size() == failedBefore) {
                failures.add(folder.name() + " holds no " + FolderSearch.EXTENSIONS + " file that is not ignored");
            }
            return files.stream()
                    .map(file -> new ScriptFile(
                            spelt.resolve(file).toString(),
                            Optional.of(path.resolve(file)),
                            folder.console(),
                            encodings.of(path.resolve(file))))
                    .toList();
        } catch (IOException e) {
            unreadable.accept(Path.of(""), e);
            return List.of();
        }
    }

    /** A file and a link to it are one script, under the file's name. Reading says what is wrong with a path that leads nowhere. */
    static Path identity(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file.normalize();
        }
    }
}
