package dev.hivetune.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** The process's streams and working folder, so that tests can give a command their own. Messages are UTF-8. */
public record Console(InputStream in, PrintStream out, PrintStream err, Path workingFolder) {
    static Console system() {
        return new Console(
                System.in,
                stream(FileDescriptor.out),
                stream(FileDescriptor.err),
                Path.of("").toAbsolutePath());
    }

    /** Java cannot ask this of standard error, so the launcher does. */
    public static boolean isOnTerminal() {
        return Boolean.getBoolean("hivetune.terminal");
    }

    public void error(String message) {
        err.print("hivetune: " + message + "\n");
    }

    private static PrintStream stream(FileDescriptor descriptor) {
        return new PrintStream(new FileOutputStream(descriptor), true, StandardCharsets.UTF_8);
    }
}
