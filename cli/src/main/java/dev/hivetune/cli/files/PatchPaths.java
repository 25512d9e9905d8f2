package dev.hivetune.cli.files;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The names that a patch gives its files. Git refuses a path with {@code ..} in it, so they start above them all. */
public record PatchPaths(Path base) {
    /** From the working folder if the scripts lie below it; else from their repository, or else their common folder. */
    public static PatchPaths of(List<ScriptFile> scripts, Path workingFolder) {
        List<Path> files = scripts.stream()
                .flatMap(script -> script.path().stream())
                .map(Path::normalize)
                .toList();
        if (files.stream().allMatch(file -> file.startsWith(workingFolder))) {
            return new PatchPaths(workingFolder);
        }
        List<Path> aboveAll = Stream.iterate(files.get(0).getParent(), Objects::nonNull, Path::getParent)
                .filter(folder -> files.stream().allMatch(file -> file.startsWith(folder)))
                .toList();
        return new PatchPaths(aboveAll.stream()
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .or(() -> aboveAll.stream().findFirst())
                .orElse(workingFolder));
    }

    String nameOf(ScriptFile script) {
        return script.path()
                .map(file -> base.relativize(file.normalize()).toString().replace(File.separatorChar, '/'))
                .orElse("stdin");
    }
}
