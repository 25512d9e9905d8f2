package dev.hivetune.engine.local.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * What a commit is about to do, written down before it starts. Nothing is deleted until the commit stands, so each
 * step can be taken back by a rename, which needs no free space. Paths inside the warehouse are relative to it.
 *
 * @param workFolders those outside the warehouse, which must be cleared away too
 * @param emptied the folders whose files are all replaced
 * @param draftTime when the next catalog was written, which only a copy of the warehouse would give as another time
 */
record Journal(List<String> workFolders, List<Step> steps, List<String> emptied, Optional<String> draftTime) {
    /**
     * Renames {@code from} to {@code to}, or without {@code from} makes the folder {@code to}.
     *
     * @param placed what it puts where others can change it
     */
    record Step(Optional<String> from, String to, Optional<FileFingerprint> placed) {
        Step {
            placed = Objects.requireNonNullElse(placed, Optional.empty());
        }

        void apply(Path root) throws IOException {
            if (from.isEmpty()) {
                Files.createDirectory(root.resolve(to));
            } else {
                Files.move(root.resolve(from.get()), root.resolve(to), StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    /** The first version's journals have only the first two parts, and no fingerprints. */
    Journal {
        workFolders = List.copyOf(workFolders);
        steps = List.copyOf(steps);
        emptied = List.copyOf(Objects.requireNonNullElse(emptied, List.of()));
        draftTime = Objects.requireNonNullElse(draftTime, Optional.empty());
    }

    Journal withSteps(List<Step> others) {
        return new Journal(workFolders, others, emptied, draftTime);
    }
}
