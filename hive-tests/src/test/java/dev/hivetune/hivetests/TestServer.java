package dev.hivetune.hivetests;

import dev.hivetune.catalog.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A real Hive or Spark in a process of its own, with an empty warehouse. It is started on first use and shared by all tests. */
public interface TestServer {
    static List<TestServer> all() {
        return Stream.<TestServer>concat(Stream.of(HiveServer.values()), Stream.of(SparkServer.values()))
                .toList();
    }

    static TestServer of(Target version) {
        return version.isSpark() ? SparkServer.valueOf(version.name()) : HiveServer.valueOf(version.name());
    }

    /** Does the same on every server at once. A failure names its server, and is thrown when all have finished. */
    static <S extends TestServer> void onEach(List<S> servers, Consumer<S> action) {
        Queue<AssertionError> failures = new ConcurrentLinkedQueue<>();
        CompletableFuture.allOf(servers.stream()
                        .map(server -> CompletableFuture.runAsync(
                                        () -> action.accept(server), task -> new Thread(task).start())
                                .exceptionally(failure -> {
                                    Throwable cause = failure.getCause();
                                    failures.add(new AssertionError("on " + server + ": " + cause, cause));
                                    return null;
                                }))
                        .toArray(CompletableFuture[]::new))
                .join();
        AssertionError first = failures.poll();
        if (first != null) {
            failures.forEach(first::addSuppressed);
            throw first;
        }
    }

    String name();

    Target target();

    SqlSession connect();

    /** Starts the server with Java's options for long runs. Nothing may have used it before. */
    void startForMeasuring();

    /** Holds the server's configuration, warehouse and log. */
    default Path folder() {
        return Path.of(
                        "target",
                        "servers",
                        name().toLowerCase(Locale.ROOT) + "-"
                                + ProcessHandle.current().pid())
                .toAbsolutePath();
    }
}
