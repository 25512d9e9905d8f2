package dev.hivetune.cli.files;

import java.nio.file.Path;
import java.util.List;

/** Patterns as in a {@code .gitignore} in {@code folder}, for what git keeps and a search should still leave out. */
public record Exclusions(Path folder, List<String> patterns) {
    public static Exclusions none(Path folder) {
        return new Exclusions(folder, List.of());
    }
}
