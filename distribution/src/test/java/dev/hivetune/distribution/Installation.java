package dev.hivetune.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The archive as an administrator installs it: read-only, in a path with spaces, and reached through a link. */
record Installation(Path home, Path link) {
    /** Root may write anywhere, so it lets a user without rights do the work. */
    private static final List<String> AS_USER = "root".equals(System.getProperty("user.name"))
            ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
            : List.of();

    record Outcome(int exitCode, String out, String err) {}

    static Installation unpack(Path archive, Path folder) throws IOException, InterruptedException {
        Path home = Files.createDirectories(folder.resolve("our tools/hive tune"));
        prepare("tar", "-xzf", archive.toString(), "--strip-components=1", "-C", home.toString());
        Path links = Files.createDirectory(folder.resolve("local bin"));
        Path link = Files.createSymbolicLink(links.resolve("hivetune"), links.relativize(home.resolve("bin/hivetune")));
        prepare("chmod", "-R", "a+rX,a-w", folder.toString());
        return new Installation(home, link);
    }

    String example(String name) {
        return home.resolve("examples").resolve(name).toString();
    }

    List<String> jars() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("lib"))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    /** {@code folder} is the user's home and working folder. Nothing but the PATH comes from this process. */
    Outcome run(Path folder, Map<String, String> environment, String... arguments)
            throws IOException, InterruptedException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        List<String> command = new ArrayList<>(AS_USER);
        command.add(link.toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("HOME", folder.toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        return outcomeOf(builder);
    }

    static Outcome outcomeOf(ProcessBuilder builder) throws IOException, InterruptedException {
        Path errors = Files.createTempFile("hivetune-", ".err");
        try {
            Process process = builder.redirectError(errors.toFile()).start();
            process.getOutputStream().close();
            String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            return new Outcome(process.waitFor(), out, Files.readString(errors));
        } finally {
            Files.delete(errors);
        }
    }

    private static void prepare(String... command) throws IOException, InterruptedException {
        assertThat(outcomeOf(new ProcessBuilder(command))).isEqualTo(new Outcome(0, "", ""));
    }
}
