package dev.hivetune.cli.files;

import static java.util.Objects.requireNonNull;

import dev.hivetune.cli.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.util.FS;

/** The files in git's index, to which no {@code .gitignore} applies. An index is read only once something is ignored. */
final class TrackedFiles {
    private static final String POINTER = "gitdir:";

    private final Consumer<String> notices;
    private final Map<Path, NavigableSet<String>> byRepository = new HashMap<>();

    TrackedFiles(Consumer<String> notices) {
        this.notices = notices;
    }

    /** Whether a file is tracked, or a folder holds one that is. */
    boolean include(Path entry) {
        return IgnoreRules.repositoryOf(requireNonNull(entry.getParent()))
                .filter(root -> {
                    NavigableSet<String> paths = byRepository.computeIfAbsent(root, this::read);
                    String path = RelativePaths.between(root, entry);
                    String next = paths.ceiling(path + "/");
                    return paths.contains(path) || (next != null && next.startsWith(path + "/"));
                })
                .isPresent();
    }

    private NavigableSet<String> read(Path root) {
        NavigableSet<String> paths = new TreeSet<>();
        try {
            DirCache index = DirCache.read(gitFolder(root).resolve("index").toFile(), FS.DETECTED);
            for (int i = 0; i < index.getEntryCount(); i++) {
                paths.add(index.getEntry(i).getPathString());
            }
        } catch (IOException e) {
            notices.accept(UserError.describe("read git's index in", root, e)
                    + "; files that .gitignore names are left out even if they are tracked");
        }
        return paths;
    }

    /** In a linked work tree and in a submodule, {@code .git} is a file that says where it is. */
    private static Path gitFolder(Path root) throws IOException {
        Path git = root.resolve(".git");
        return Files.isDirectory(git)
                ? git
                : root.resolve(Files.readString(git).replaceFirst(POINTER, "").strip());
    }
}
