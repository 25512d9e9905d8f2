package dev.hivetune.hivetests;

import dev.hivetune.catalog.Target;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * A real Spark with Hive support. Its process runs {@code spark/SparkMain.java}, which takes requests on its standard
 * input, one at a time, and ends when that closes.
 */
public enum SparkServer implements TestServer {
    SPARK3,
    SPARK4;

    private static final Map<SparkServer, Process> RUNNING = new ConcurrentHashMap<>();
    private static final List<String> OPENED_PACKAGES = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "jdk.internal.ref",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.security.action",
            "sun.util.calendar");

    /** For tiny queries, compiling and planning again cost more than they give. */
    private static final List<String> FOR_TESTS = List.of(
            "-Xmx1500m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-Dspark.sql.shuffle.partitions=2",
            "-Dspark.sql.adaptive.enabled=false",
            "-Dspark.sql.codegen.wholeStage=false",
            "-Dspark.sql.codegen.factoryMode=NO_CODEGEN",
            "-Dspark.sql.hive.metastorePartitionPruning=false",
            "-Dspark.sql.files.minPartitionNum=1",
            "-Dspark.shuffle.compress=false",
            "-Dspark.buffer.pageSize=256k");

    /** Plans as for a cluster of 32 slots. */
    private static final List<String> FOR_MEASURING = List.of(
            "-Xmx3g",
            "-XX:+UseParallelGC",
            "-Dspark.sql.shuffle.partitions=32",
            "-Dspark.default.parallelism=32",
            "-Dspark.hadoop.fs.local.block.size=8388608");

    public static void onEach(Consumer<SparkServer> action) {
        TestServer.onEach(List.of(values()), action);
    }

    @Override
    public Target target() {
        return Target.valueOf(name());
    }

    @Override
    public SparkSqlSession connect() {
        return new SparkSqlSession(this);
    }

    @Override
    public void startForMeasuring() {
        if (RUNNING.putIfAbsent(this, start(FOR_MEASURING)) != null) {
            throw new IllegalStateException(this + " is running already: run the benchmark alone");
        }
    }

    /** What Spark's parser says against one statement, if anything. This alone starts no Spark context, and is quick. */
    public Optional<String> syntaxErrorIn(String statement) {
        return ask("parse", "", statement).get(0).stream().findFirst();
    }

    /** SparkMain lists the verbs, and what each replies. */
    @SuppressWarnings("unchecked")
    synchronized List<List<String>> ask(String verb, String session, String text) {
        Process process = RUNNING.computeIfAbsent(this, server -> server.start(FOR_TESTS));
        try {
            ObjectOutputStream request = new ObjectOutputStream(process.getOutputStream());
            request.writeObject(new String[] {verb, session, text});
            request.flush();
            return (List<List<String>>) new ObjectInputStream(process.getInputStream()).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalStateException(this + " ended: see " + folder().resolve("server.log"), e);
        }
    }

    private Process start(List<String> javaOptions) {
        try {
            Path classPath = Path.of("servers", name().toLowerCase(Locale.ROOT), "target", "classpath.txt");
            List<String> command = new ArrayList<>(List.of(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString()));
            OPENED_PACKAGES.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
            command.addAll(javaOptions);
            command.addAll(List.of(
                    "-Xss4m",
                    "-XX:ReservedCodeCacheSize=256m",
                    "-Duser.timezone=UTC",
                    "-Dfile.encoding=UTF-8",
                    "-Djava.io.tmpdir=" + Files.createDirectories(folder()),
                    "-Dlog4j2.configurationFile="
                            + Path.of("src/test/resources/log4j2.properties").toAbsolutePath(),
                    "-cp",
                    Files.readString(classPath).strip(),
                    Path.of("spark/SparkMain.java").toAbsolutePath().toString()));
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder().toFile())
                    .redirectError(folder().resolve("server.log").toFile());
            builder.environment().keySet().removeIf(name -> name.matches("(SPARK|HIVE|HADOOP|YARN)_.*"));
            builder.environment().put("SPARK_LOCAL_IP", HiveServer.HOST);
            builder.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
            return builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
