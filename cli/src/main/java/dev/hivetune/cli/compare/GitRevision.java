package dev.hivetune.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivetune.cli.UserError;
import dev.hivetune.cli.files.ScriptFile;
import dev.hivetune.syntax.Limits;
import dev.hivetune.syntax.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The files as one commit has them. It asks git itself, which knows every way to name a commit. */
final class GitRevision {
    /** {@code modified} has the names of the folder's own files that the commit has with other content. */
    private record Folder(String commit, Set<String> modified) {}

    private final String name;
    private final Map<Path, Folder> folders = new HashMap<>();

    GitRevision(String name) {
        this.name = name;
    }

    String name() {
        return name;
    }

    /** Empty for a file that is new or unchanged. */
    Optional<Source> earlierVersionOf(ScriptFile file) {
        Path path = file.path()
                .orElseThrow(() -> new UserError("--against cannot take standard input"))
                .toAbsolutePath();
        if (!Files.exists(path)) {
            throw new UserError(file.name() + " does not exist");
        }
        Path place = Objects.requireNonNull(path.getParent());
        Folder folder = folders.computeIfAbsent(place, first -> read(place, file));
        String own = String.valueOf(path.getFileName());
        return folder.modified.contains(own)
                ? Optional.of(file.decode(
                        name + ":" + file.name(), git(place, file, "cat-file", "blob", folder.commit + ":./" + own)))
                : Optional.empty();
    }

    private Folder read(Path place, ScriptFile file) {
        String commit = new String(
                        git(place, file, "rev-parse", "--verify", "--end-of-options", name + "^{commit}"), UTF_8)
                .strip();
        byte[] names = git(
                place,
                file,
                "diff",
                "--name-only",
                "-z",
                "--no-renames",
                "--diff-filter=M",
                "--relative",
                commit,
                "--",
                ".");
        return new Folder(commit, Set.copyOf(List.of(new String(names, UTF_8).split("\0", -1))));
    }

    private byte[] git(Path folder, ScriptFile file, String... arguments) {
        try {
            Process git = new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments))
                            .toList())
                    .directory(folder.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            byte[] output = git.getInputStream().readNBytes(Limits.SCRIPT_BYTES + 1);
            if (output.length > Limits.SCRIPT_BYTES) {
                git.destroy();
                throw new UserError(name + ":" + file.name() + " is larger than a script may be");
            } else if (git.waitFor() != 0) {
                throw new UserError(file.name() + " is in no git repository with a commit " + name);
            }
            return output;
        } catch (IOException e) {
            throw new UserError("--against needs git, which did not start: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UserError("interrupted");
        }
    }
}
