package dev.hivetune.cli.files;

import static java.util.Objects.requireNonNull;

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

/** Finds the scripts below a folder that git would not ignore. Links to folders are not followed. */
final class FolderSearch {
    static final String EXTENSIONS = ".hql, .sql, .q or .sh";

    /** A name that starts with {@code ._} holds the attributes that macOS keeps beside a copied file. */
    private static final Pattern SCRIPT_NAME = Pattern.compile("(?is)(?!\\._).*\\.(hql|sql|q|sh)");

    private final List<Path> found = new ArrayList<>();
    private final IgnoreRules excluded;
    private final BiConsumer<Path, IOException> unreadable;

    private FolderSearch(IgnoreRules excluded, BiConsumer<Path, IOException> unreadable) {
        this.excluded = excluded;
        this.unreadable = unreadable;
    }

    /** Relative to the folder, and sorted. What cannot be read is handed over, and the search goes on. */
    static List<Path> below(
            Path folder, Path workingFolder, Exclusions exclusions, BiConsumer<Path, IOException> unreadable)
            throws IOException {
        Path start = folder.toRealPath();
        FolderSearch search = new FolderSearch(
                IgnoreRules.of(exclusions), (path, cause) -> unreadable.accept(start.relativize(path), cause));
        search.enter(start, IgnoreRules.above(start, workingFolder.toRealPath()));
        return search.found.stream()
                .map(start::relativize)
                .sorted(Comparator.comparing(Path::toString))
                .toList();
    }

    private void enter(Path folder, IgnoreRules outer) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            IgnoreRules rules = outer.inside(folder);
            for (Path entry : entries) {
                String name = entry.getFileName().toString();
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    if (!name.equals(".git") && !rules.ignore(entry, true) && !excluded.ignore(entry, true)) {
                        enter(entry, rules);
                    }
                } else if (SCRIPT_NAME.matcher(name).matches()
                        && Files.isRegularFile(entry)
                        && !rules.ignore(entry, false)
                        && !excluded.ignore(entry, false)) {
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
