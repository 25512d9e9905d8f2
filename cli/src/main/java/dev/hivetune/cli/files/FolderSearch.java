package dev.hivetune.cli.files;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.Console;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** Finds the scripts below a folder that git tracks or would not ignore. Links to folders are not followed. */
final class FolderSearch {
    static final String EXTENSIONS = ".hql, .sql, .q or .sh";

    /** A name that starts with {@code ._} holds the attributes that macOS keeps beside a copied file. */
    private static final Pattern SCRIPT_NAME = Pattern.compile("(?is)(?!\\._).*\\.(hql|sql|q|sh)");

    private final List<Path> found = new ArrayList<>();
    private final IgnoreRules excluded;
    private final TrackedFiles tracked;
    private final BiConsumer<Path, IOException> unreadable;

    private FolderSearch(IgnoreRules excluded, TrackedFiles tracked, BiConsumer<Path, IOException> unreadable) {
        this.tracked = tracked;
        this.excluded = excluded;
        this.unreadable = unreadable;
    }

    /** Relative to the folder, and sorted. What cannot be read is handed over, and the search goes on. */
    static List<Path> below(
            Path folder, Console console, Exclusions exclusions, BiConsumer<Path, IOException> unreadable)
            throws IOException {
        Path start = folder.toRealPath();
        FolderSearch search = new FolderSearch(
                IgnoreRules.of(exclusions),
                new TrackedFiles(console::error),
                (path, cause) -> unreadable.accept(start.relativize(path), cause));
        search.enter(start, IgnoreRules.above(start, console.workingFolder().toRealPath()), false);
        return search.found.stream()
                .map(start::relativize)
                .sorted(Comparator.comparing(Path::toString))
                .toList();
    }

    /** An ignored folder is entered only for the sake of its tracked files. */
    private void enter(Path folder, IgnoreRules outer, boolean isIgnored) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            IgnoreRules rules = outer.inside(folder);
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                boolean isFolder = Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
                boolean isWanted = isFolder
                        ? !name.equals(".git")
                        : SCRIPT_NAME.matcher(name).matches() && Files.isRegularFile(entry);
                if (!isWanted || excluded.ignore(entry, isFolder)) {
                    continue;
                }
                boolean ignores = isIgnored || rules.ignore(entry, isFolder);
                if (ignores && !tracked.include(entry)) {
                    continue;
                }
                if (isFolder) {
                    enter(entry, rules, ignores);
                } else {
                    found.add(entry);
                }
            }
        } catch (IOException e) {
            unreadable.accept(folder, e);
        } catch (DirectoryIteratorException e) {
            unreadable.accept(folder, requireNonNull(e.getCause()));
        }
    }
}
