package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads from the files which of them an unfinished commit left there, and which came later. */
final class Traces {
    /** One rename stamps the file and its folders within this time. */
    private static final Duration ONE_RENAME = Duration.ofMillis(20);

    private final WorkFolder work;
    private final Journal journal;
    private final Path root;
    private final Path firstHome;
    private final Path home;
    private final boolean copied;

    /** For a journal without fingerprints: when a file last left each staging folder, before any goes back. */
    private final Map<Path, Instant> lastRenames = new HashMap<>();

    Traces(WorkFolder work, Journal journal) throws IOException {
        this.work = work;
        this.journal = journal;
        this.root = Places.real(work.places().root());
        this.firstHome = Places.real(WorkFolder.current(work.places()).path());
        this.home = Places.real(work.path());
        this.copied = !journal.draftTime().orElse("").equals(work.draftTime());
        for (Journal.Step step : journal.steps()) {
            if (step.from().isPresent() && step.placed().isEmpty()) {
                Path folder = requireNonNull(path(step.from().get()).getParent());
                if (Files.exists(folder)) {
                    lastRenames.put(folder, Files.getLastModifiedTime(folder).toInstant());
                }
            }
        }
    }

    /** Where a name in the journal is now. */
    Path path(String name) {
        Path path = root.resolve(name).normalize();
        return path.startsWith(firstHome) ? home.resolve(firstHome.relativize(path)) : path;
    }

    Path onceParked(Path file) {
        return isOwnWorkFile(file) ? work.parkingPlace().resolve(home.relativize(file)) : file;
    }

    boolean isOwnWorkFile(Path path) {
        return path.startsWith(home);
    }

    boolean isWorkFile(Path path) {
        return isOwnWorkFile(path) || journal.workFolders().stream().anyMatch(path::startsWith);
    }

    /** Whether the step's target, which exists, is just what the step put there. */
    boolean isPlaced(Journal.Step step) throws IOException {
        Path target = path(step.to());
        if (step.placed().isEmpty()) {
            Instant renamed = lastRenames.get(path(step.from().orElseThrow()).getParent());
            // Windows keeps no time of a rename, only that of the last write.
            boolean unix = target.getFileSystem().supportedFileAttributeViews().contains("unix");
            FileTime arrived = (FileTime)
                    Files.getAttribute(target, unix ? "unix:ctime" : "lastModifiedTime", LinkOption.NOFOLLOW_LINKS);
            return renamed != null && !arrived.toInstant().isAfter(renamed.plus(ONE_RENAME));
        }
        FileFingerprint now = FileFingerprint.of(target);
        return (copied && target.startsWith(root))
                ? now.hasContentOf(step.placed().get())
                : now.equals(step.placed().get());
    }

    /**
     * The folders that the commit emptied, and that someone has filled anew since: they hold only files that it does not
     * know, or one of those has the name of an old file. Files that were just added beside its own are in nobody's way.
     */
    Set<Path> overwrittenFolders() throws IOException {
        Set<Path> emptied =
                new HashSet<>(journal.emptied().stream().map(this::path).toList());
        Set<Path> receiving = journal.steps().stream()
                .map(step -> path(step.to()).getParent())
                .collect(toSet());
        Set<Path> known = new HashSet<>();
        Set<Path> setAside = new HashSet<>();
        for (Journal.Step step : journal.steps()) {
            Path to = path(step.to());
            if (step.from().isPresent() && isWorkFile(to)) {
                Path origin = path(step.from().get());
                (Folders.exists(to) ? setAside : known).add(origin);
                // The first version did not say which it emptied.
                if (journal.draftTime().isEmpty() && receiving.contains(origin.getParent())) {
                    emptied.add(origin.getParent());
                }
            } else if (step.from().isEmpty() || (Folders.exists(to) && isPlaced(step))) {
                known.add(to);
            }
        }
        Set<Path> overwritten = new HashSet<>();
        for (Path folder : emptied) {
            List<Path> present = Files.isDirectory(folder) ? Folders.visibleChildren(folder) : List.of();
            List<Path> foreign =
                    present.stream().filter(file -> !known.contains(file)).toList();
            if (!foreign.isEmpty()
                    && (foreign.size() == present.size() || foreign.stream().anyMatch(setAside::contains))) {
                overwritten.add(folder);
            }
        }
        return overwritten;
    }
}
