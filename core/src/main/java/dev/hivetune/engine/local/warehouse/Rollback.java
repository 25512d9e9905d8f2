package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Takes back the steps of a commit that did not finish. Days may have passed, in which others changed the same folders. So
 * it moves only what the commit itself put somewhere, never onto anything else, and only where this run may write.
 */
final class Rollback {
    /**
     * @param deferred the steps in folders that this run may not change, for a later one that may
     * @param halfChanged the files that those have changed
     * @param conflicts a sentence for each step that can never be taken back
     */
    record Outcome(List<Journal.Step> deferred, List<Path> halfChanged, List<String> conflicts) {}

    private final Places places;
    private final Journal journal;
    private final Traces traces;
    private final List<Path> halfChanged = new ArrayList<>();
    private final List<String> conflicts = new ArrayList<>();

    /** Old files that went back into such a folder would add their rows to a newer result. */
    private final Set<Path> overwritten = new HashSet<>();

    private Rollback(WorkFolder work, Journal journal) throws IOException {
        this.places = work.places();
        this.journal = journal;
        this.traces = new Traces(work, journal);
    }

    /** Safe to interrupt and repeat. */
    static Outcome of(WorkFolder work, Journal journal) throws IOException {
        return new Rollback(work, journal).run();
    }

    private Outcome run() throws IOException {
        overwritten.addAll(traces.overwrittenFolders());
        Deque<Journal.Step> deferred = new ArrayDeque<>();
        for (int i = journal.steps().size() - 1; i >= 0; i--) {
            Journal.Step step = journal.steps().get(i);
            int earlierConflicts = conflicts.size();
            Path to = traces.path(step.to());
            Path from = step.from().map(traces::path).orElse(to);
            boolean allowed = mayChange(from) && mayChange(to);
            if (step.from().isEmpty()) {
                unmake(to, allowed);
            } else if (traces.isWorkFile(to)) {
                restore(from, to, allowed);
            } else {
                retract(step, from, to, allowed);
            }
            if (!allowed && conflicts.size() == earlierConflicts) {
                deferred.addFirst(step);
            }
        }
        return new Outcome(List.copyOf(deferred), halfChanged, conflicts);
    }

    /** An empty folder does no harm, so one that must not be changed stays. */
    private void unmake(Path folder, boolean allowed) throws IOException {
        if (allowed && isEmptyFolder(folder)) {
            Files.delete(folder);
        }
    }

    /** Of an old file that the commit set aside. */
    private void restore(Path origin, Path aside, boolean allowed) throws IOException {
        if (!Folders.exists(aside)) {
            return;
        }
        boolean isOverwritten = overwritten.contains(parent(origin));
        if (!isOverwritten && !allowed) {
            halfChanged.add(origin);
        } else if (isOverwritten || Folders.exists(origin) || !Files.isDirectory(parent(origin))) {
            conflicts.add("the old " + origin + " was not put back, and is kept as " + traces.onceParked(aside));
        } else {
            Files.move(aside, origin, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    /** Of a new file, or of a table or partition that was renamed. */
    private void retract(Journal.Step step, Path origin, Path target, boolean allowed) throws IOException {
        boolean staged = traces.isWorkFile(origin);
        if (!Folders.exists(target) || (staged && Folders.exists(origin))) {
            return;
        }
        if (!traces.isPlaced(step)) {
            if (!Folders.exists(origin)) {
                conflicts.add(target + " is not what the statement put there, and stays"
                        + (staged ? "" : "; it was " + origin + " before"));
            }
        } else if (!allowed) {
            halfChanged.addAll(staged ? List.of(target) : List.of(origin, target));
        } else if (Folders.exists(origin) || !Files.isDirectory(parent(origin))) {
            conflicts.add(target + " stays, as it cannot go back to " + origin);
        } else {
            Files.move(target, origin, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private boolean mayChange(Path entry) throws IOException {
        return (traces.isOwnWorkFile(entry) && traces.isOwnWorkFile(Places.real(parent(entry))))
                || places.mayChange(entry);
    }

    private static boolean isEmptyFolder(Path path) throws IOException {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
                && Folders.children(path).isEmpty();
    }

    private static Path parent(Path path) {
        return requireNonNull(path.getParent());
    }
}
