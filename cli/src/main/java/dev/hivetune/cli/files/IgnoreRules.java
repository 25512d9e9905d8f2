package dev.hivetune.cli.files;

import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.ignore.IgnoreNode;

/** The {@code .gitignore} files that hold in one folder, nearest first. JGit is loaded only once there is one. */
record IgnoreRules(List<Patterns> files) {
    private static final IgnoreRules NONE = new IgnoreRules(List.of());

    record Patterns(Path folder, IgnoreNode node) {
        static Patterns read(Path folder, Path file) throws IOException {
            // Git skips a byte-order mark, which JGit would take for a part of the first pattern.
            return of(folder, new String(Files.readAllBytes(file), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", ""));
        }

        static Patterns of(Path folder, String text) throws IOException {
            IgnoreNode node = new IgnoreNode();
            node.parse(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
            return new Patterns(folder, node);
        }

        Optional<Boolean> verdict(Path entry, boolean isFolder) {
            String path = RelativePaths.between(folder, entry);
            return Optional.ofNullable(node.checkIgnored(path, isFolder));
        }
    }

    static IgnoreRules of(Exclusions exclusions) throws IOException {
        return exclusions.patterns().isEmpty()
                ? NONE
                : new IgnoreRules(List.of(Patterns.of(
                        exclusions.folder().toRealPath(),
                        exclusions.patterns().stream()
                                .map(IgnoreRules::anchored)
                                .collect(joining("\n")))));
    }

    /** Those of a folder's parents: up to its repository's root, or outside a repository up to the working folder. */
    static IgnoreRules above(Path folder, Path workingFolder) throws IOException {
        Path top = repositoryOf(folder).orElse(folder.startsWith(workingFolder) ? workingFolder : folder);
        IgnoreRules rules = NONE;
        for (Path parent = top;
                !parent.equals(folder);
                parent = parent.resolve(folder.getName(parent.getNameCount()))) {
            rules = rules.inside(parent);
        }
        return rules;
    }

    /** A repository inside another has only its own. */
    IgnoreRules inside(Path folder) throws IOException {
        return (isRepository(folder) ? NONE.with(folder, ".git/info/exclude") : this).with(folder, ".gitignore");
    }

    boolean ignore(Path entry, boolean isFolder) {
        return files.stream()
                .flatMap(patterns -> patterns.verdict(entry, isFolder).stream())
                .findFirst()
                .orElse(false);
    }

    /** Whether they ignore an entry, or one of its folders below {@code top}. */
    boolean ignoreOrAbove(Path entry, boolean isFolder, Path top) {
        return Stream.iterate(entry, path -> path != null && path.startsWith(top) && !path.equals(top), Path::getParent)
                .anyMatch(path -> ignore(path, isFolder || !path.equals(entry)));
    }

    /** The root of the nearest at or above a folder. */
    static Optional<Path> repositoryOf(Path folder) {
        return Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(IgnoreRules::isRepository)
                .findFirst();
    }

    private IgnoreRules with(Path folder, String name) throws IOException {
        Path file = folder.resolve(name);
        return Files.isRegularFile(file)
                ? new IgnoreRules(Stream.concat(Stream.of(Patterns.read(folder, file)), files.stream())
                        .toList())
                : this;
    }

    /** For git, {@code ./old} matches nothing. But reports write paths so, and users copy them. */
    private static String anchored(String pattern) {
        return pattern.replaceFirst("^(!?)\\./", "$1/");
    }

    private static boolean isRepository(Path folder) {
        return Files.exists(folder.resolve(".git"));
    }
}
