package dev.hivetune.cli.files;

import dev.hivetune.cli.UserError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value for each of some patterns, which are written as in a {@code .gitignore} in one folder. The last that fits wins. */
public final class PathPatterns<T> {
    private record Choice<T>(IgnoreRules pattern, T value) {}

    private final Path folder;
    private final Deque<Choice<T>> lastFirst = new ArrayDeque<>();

    private PathPatterns(Path folder) {
        this.folder = folder;
    }

    public static <T> PathPatterns<T> of(Path folder, Map<String, T> values) {
        PathPatterns<T> patterns = new PathPatterns<>(ScriptFiles.identity(folder));
        try {
            for (Map.Entry<String, T> entry : values.entrySet()) {
                patterns.lastFirst.push(new Choice<>(
                        IgnoreRules.of(new Exclusions(folder, List.of(entry.getKey()))), entry.getValue()));
            }
        } catch (IOException e) {
            throw UserError.of("read", folder, e);
        }
        return patterns;
    }

    /** A pattern that fits a folder fits all below it. */
    public Optional<T> valueFor(Path file) {
        if (lastFirst.isEmpty()) {
            return Optional.empty();
        }
        Path real = ScriptFiles.identity(file);
        return lastFirst.stream()
                .filter(choice -> choice.pattern().ignoreOrAbove(real, false, folder))
                .findFirst()
                .map(Choice::value);
    }
}
