package dev.hivetune.engine.local.warehouse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The files and folders as they will be once a commit's steps so far are applied. */
final class PlannedTree {
    private final Set<Path> vacated = new HashSet<>();
    private final Set<Path> filled = new HashSet<>();

    /** What is filled, and all the folders above it. */
    private final Set<Path> occupied = new HashSet<>();

    void vacate(Path path) {
        vacated.add(path);
    }

    void fill(Path path) {
        filled.add(path);
        Path folder = path;
        while (folder != null && occupied.add(folder)) {
            folder = folder.getParent();
        }
    }

    boolean has(Path path) {
        return filled.contains(path) || (Folders.exists(path) && !isVacated(path));
    }

    boolean isVacated(@Nullable Path path) {
        return path != null && (vacated.contains(path) || isVacated(path.getParent()));
    }

    boolean isEmptyFolder(Path folder) throws IOException {
        return Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && !occupied.contains(folder)
                && vacated.containsAll(Folders.children(folder));
    }

    /** Hive's {@code _copy_N}. The search halves, since each of a long script's INSERTs leaves one more. */
    Path freeName(Path folder, String name) {
        int dot = name.indexOf('.') < 0 ? name.length() : name.indexOf('.');
        IntFunction<Path> copy = number ->
                folder.resolve(number == 0 ? name : name.substring(0, dot) + "_copy_" + number + name.substring(dot));
        int taken = -1;
        int free = 0;
        while (has(copy.apply(free))) {
            taken = free;
            free = 2 * free + 1;
        }
        while (free - taken > 1) {
            int middle = (taken + free) / 2;
            if (has(copy.apply(middle))) {
                taken = middle;
            } else {
                free = middle;
            }
        }
        return copy.apply(free);
    }
}
