package dev.hivetune.engine.local.warehouse;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;

/**
 * What a commit is about to do, written down before it starts. Nothing is deleted until the commit stands, so each
 * step can be taken back by a rename, which needs no free space. Paths inside the warehouse are relative to it.
 *
 * @param workFolders those outside the warehouse, which must be cleared away too
 */
record Journal(List<String> workFolders, List<Step> steps) {
    /** Renames {@code from} to {@code to}, or without {@code from} makes the folder {@code to}. */
    record Step(Optional<String> from, String to) {
        void apply(Path root) throws IOException {
            if (from.isEmpty()) {
                Files.createDirectory(root.resolve(to));
            } else {
                Files.move(root.resolve(from.get()), root.resolve(to), StandardCopyOption.ATOMIC_MOVE);
            }
        }

        /** Does nothing if the step was never applied, or was taken back already. */
        void undo(Path root) throws IOException {
            Path target = root.resolve(to);
            if (from.isEmpty()) {
                if (Files.isDirectory(target) && Folders.children(target).isEmpty()) {
                    Files.delete(target);
                }
                return;
            }
            Path origin = root.resolve(from.get());
            if (Folders.exists(target)
                    && !Folders.exists(origin)
                    && Files.isDirectory(requireNonNull(origin.getParent()))) {
                Files.move(target, origin, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    Journal {
        workFolders = List.copyOf(workFolders);
        steps = List.copyOf(steps);
    }

    void undo(Path root) throws IOException {
        for (int i = steps.size() - 1; i >= 0; i--) {
            steps.get(i).undo(root);
        }
    }
}
