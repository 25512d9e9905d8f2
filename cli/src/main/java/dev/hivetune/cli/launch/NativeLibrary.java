package dev.hivetune.cli.launch;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Copies DuckDB's jar with its native library beside it instead of inside. The driver would inflate those 60 MB into a
 * temporary file at every start; if the jar does not have it, the driver loads the file that lies beside the jar.
 */
public final class NativeLibrary {
    private static final String PREFIX = "libduckdb_java.so_";

    private NativeLibrary() {}

    /** Takes the path of the driver's jar, and that of the copy. */
    public static void main(String[] arguments) throws IOException {
        Path copy = Path.of(arguments[1]);
        // Not a copy of the file, which would be as read-only as the original.
        try (InputStream original = Files.newInputStream(Path.of(arguments[0]))) {
            Files.copy(original, copy);
        }
        String name = PREFIX + platform();
        try (FileSystem content = FileSystems.newFileSystem(copy);
                Stream<Path> entries = Files.list(content.getPath("/"))) {
            Files.copy(content.getPath(name), copy.resolveSibling(name));
            for (Path entry : entries.filter(path -> path.toString().startsWith("/" + PREFIX))
                    .toList()) {
                Files.delete(entry);
            }
        }
    }

    private static String platform() {
        String system = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String processor =
                System.getProperty("os.arch").replace("aarch64", "arm64").replace("x86_64", "amd64");
        return (system.startsWith("mac") ? "macos" : system.replaceAll(" .*", "")) + "_" + processor;
    }
}
