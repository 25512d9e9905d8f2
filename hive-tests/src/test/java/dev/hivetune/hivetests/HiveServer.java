package dev.hivetune.hivetests;

import dev.hivetune.catalog.Target;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** A real HiveServer2 on loopback with an empty warehouse, started on first use and shared by all tests. */
public enum HiveServer implements TestServer {
    HIVE4,
    HIVE3,
    HIVE2;

    static final String HOST = "127.0.0.1";

    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private static final Map<HiveServer, Running> RUNNING = new ConcurrentHashMap<>();
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.lang",
            "java.lang.reflect",
            "java.net",
            "java.nio",
            "java.io",
            "java.time",
            "java.util",
            "java.util.regex",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "sun.nio.ch");

    /** Tests run many tiny queries, for which the optimizing compiler costs more than it gives. */
    private static final List<String> FOR_TESTS = List.of("-Xmx3g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private static final List<String> FOR_MEASURING = List.of("-Xmx6g", "-XX:+UseParallelGC");

    /** The process is held so that the pipe to it stays open. */
    private record Running(Process process, CompletableFuture<Integer> port) {}

    public static void onEach(Consumer<HiveServer> action) {
        TestServer.onEach(List.of(values()), action);
    }

    @Override
    public Target target() {
        return Target.valueOf(name());
    }

    @Override
    public void startForMeasuring() {
        if (RUNNING.putIfAbsent(this, start(FOR_MEASURING)) != null) {
            throw new IllegalStateException(this + " is running already: run the benchmark alone");
        }
    }

    public int port() {
        return RUNNING.computeIfAbsent(this, server -> server.start(FOR_TESTS))
                .port()
                .join();
    }

    public String url() {
        return "jdbc:hive2://" + HOST + ":" + port() + "/default";
    }

    @Override
    public HiveSession connect() {
        return new HiveSession(this);
    }

    private Running start(List<String> javaOptions) {
        try {
            int port = freePort();
            Path conf = Files.createDirectories(folder().resolve("conf"));
            Files.writeString(conf.resolve("hive-site.xml"), ServerSettings.hiveXml(this, port, folder()));
            for (String name : List.of("core-site.xml", "mapred-site.xml", "tez-site.xml")) {
                Files.writeString(conf.resolve(name), ServerSettings.hadoopXml());
            }
            ProcessBuilder builder = new ProcessBuilder(command(conf, javaOptions))
                    .directory(folder().toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(folder().resolve("server.log").toFile());
            builder.environment().keySet().removeIf(name -> name.matches("(HIVE|HADOOP|TEZ|YARN)_.*"));
            builder.environment().put("HADOOP_HOME", folder().toString());
            Process process = builder.start();
            return new Running(process, CompletableFuture.supplyAsync(() -> awaitPort(process, port)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> command(Path conf, List<String> javaOptions) throws IOException {
        Path built =
                Path.of("servers", name().toLowerCase(Locale.ROOT), "target").toAbsolutePath();
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
        command.addAll(javaOptions);
        if (this == HIVE3) {
            command.add("-Djava.system.class.loader=dev.hivetune.hive3.ClassPathLoader");
        }
        command.addAll(
                List.of("-XX:ReservedCodeCacheSize=256m", "-Duser.timezone=UTC", "-Dfile.encoding=UTF-8", "-cp"));
        command.add(String.join(
                File.pathSeparator,
                conf.toString(),
                Path.of("target", "test-classes").toAbsolutePath().toString(),
                built.resolve("classes").toString(),
                Files.readString(built.resolve("classpath.txt")).strip()));
        command.add(ServerMain.class.getName());
        if (this == HIVE3) {
            command.add(ServerMain.TRANSACTIONS);
        }
        return command;
    }

    private int awaitPort(Process process, int port) {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (process.isAlive() && Instant.now().isBefore(deadline)) {
            try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                return socket.getPort();
            } catch (IOException notYet) {
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            }
        }
        process.destroyForcibly();
        throw new IllegalStateException(this + " did not start: see " + folder().resolve("server.log"));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
