package dev.hivetune.cli.files;

import java.io.File;
import java.nio.file.Path;

/** Paths as git writes them: relative, and with slashes on every system. */
public final class RelativePaths {
    private RelativePaths() {}

    public static String between(Path folder, Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }
}
