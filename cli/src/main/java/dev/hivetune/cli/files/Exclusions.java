package dev.hivetune.cli.files;

import dev.hivetune.cli.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/**
 * Patterns as in a {@code .gitignore} in {@code folder}, for what git keeps and a search should still leave out.
 *
 * @param forced they hold for the files on the command line too, which a hook has chosen and not the user
 */
public record Exclusions(Path folder, List<String> patterns, boolean forced) {
    public Exclusions(Path folder, List<String> patterns) {
        this(folder, patterns, false);
    }

    public static Exclusions none(Path folder) {
        return new Exclusions(folder, List.of());
    }

    public Exclusions withForce(boolean force) {
        return new Exclusions(folder, patterns, force);
    }

    /** Whether a path on the command line is left out. */
    Predicate<Path> ofArguments() {
        try {
            IgnoreRules rules = IgnoreRules.of(forced ? this : none(folder));
            Path top = ScriptFiles.identity(folder);
            return path -> forced && rules.ignoreOrAbove(ScriptFiles.identity(path), Files.isDirectory(path), top);
        } catch (IOException e) {
            throw UserError.of("read", folder, e);
        }
    }
}
