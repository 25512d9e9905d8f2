package dev.hivetune.cli.files;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The names that a patch gives its files. Git refuses a path with {@code ..} in it, so they start above them all. */
public record PatchPaths(Path base) {
    /** From the working folder if the scripts lie below it; else from their repository, or else their common folder. */
    public static PatchPaths of(List<ScriptFile> scripts, Path workingFolder) {
        List<Path> aboveAll = foldersAbove(scripts);
        if (aboveAll.contains(workingFolder)) {
            return new PatchPaths(workingFolder);
        }
        return new PatchPaths(aboveAll.stream()
                .filter(folder -> Files.exists(folder.resolve(".git")))
                .findFirst()
                .or(() -> aboveAll.stream().findFirst())
                .orElse(workingFolder));
    }

    /** Those that hold all the scripts, the lowest first. */
    static List<Path> foldersAbove(List<ScriptFile> scripts) {
        List<Path> files = scripts.stream()
                .flatMap(script -> script.path().stream())
                .map(Path::normalize)
                .toList();
        return files.stream()
                .limit(1)
                .flatMap(first -> Stream.iterate(first.getParent(), Objects::nonNull, Path::getParent))
                .filter(folder -> files.stream().allMatch(file -> file.startsWith(folder)))
                .toList();
    }

    public String nameOf(ScriptFile script) {
        return script.path()
                .map(file -> RelativePaths.between(base, file.normalize()))
                .orElse("stdin");
    }
}
