package dev.hivetune.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.distribution.Installation.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Uses the archive that the build has just made. {@code -Darchive.java=HOME} tries another Java as well. */
class ArchiveIT {
    private static final String LOG_CLASSES = "-Xlog:class+load:file=classes-%p.log";

    private static Installation installed;

    @TempDir
    Path folder;

    @BeforeAll
    static void install(@TempDir Path system) throws Exception {
        installed = Installation.unpack(Path.of(System.getProperty("archive")), system);
    }

    static Stream<String> javas() {
        return Stream.of(System.getProperty("java.home"), System.getProperty("archive.java", ""))
                .filter(home -> !home.isEmpty());
    }

    @ParameterizedTest
    @MethodSource("javas")
    void optimizesAndRunsTheExamples(String javaHome) throws Exception {
        Map<String, String> java = Map.of("JAVA_HOME", javaHome);
        assertThat(installed.run(folder, java, "--version"))
                .isEqualTo(new Outcome(0, "hivetune " + System.getProperty("archive.version") + "\n", ""));

        Outcome optimized = installed.run(folder, java, "optimize", installed.example("traffic.hql"));
        assertThat(optimized.exitCode()).as(optimized.err()).isZero();
        assertThat(optimized.out()).startsWith("-- Views").contains("GROUP BY").doesNotContain("DISTINCT");
        assertThat(optimized.err()).contains("distinct-bottleneck").doesNotContain("WARNING");

        Files.writeString(folder.resolve("更快 的.hql"), optimized.out());
        Outcome ran = installed.run(
                folder,
                Map.of("JAVA_HOME", javaHome, "HIVETUNE_OPTS", LOG_CLASSES),
                "run",
                "--silent",
                "--outputformat=csv2",
                "--showHeader=false",
                "--hivevar",
                "day=2026-03-01",
                "-i",
                installed.example("schema.hql"),
                "-i",
                installed.example("data.hql"),
                "-i",
                installed.example("conversion.hql"),
                "-i",
                installed.example("traffic.hql"),
                "-f",
                "更快 的.hql");
        assertThat(ran.err()).isEmpty();
        assertThat(ran.out().lines())
                .containsExactlyInAnyOrder(
                        "blog,1,0,0", "shop,2,2,1", "blog,2,1,2", "shop,5,2,4", "blog,2,1,2", "shop,5,2,4");
        assertThat(loadedClasses().contains("org.duckdb.DuckDBNative source: shared objects file"))
                .as("whether the start used the cache")
                .isTrue();
    }

    @Test
    void aCheckLoadsNoEngineFromTheCacheThatItSharesWithRun() throws Exception {
        Outcome checked =
                installed.run(folder, Map.of("HIVETUNE_OPTS", LOG_CLASSES), "check", installed.example("traffic.hql"));
        assertThat(checked.out()).contains("[distinct-bottleneck]");
        assertThat(loadedClasses()).contains("CheckCommand").doesNotContain("org.duckdb", "org.apache.hadoop");

        assertThat(installed
                        .run(folder, Map.of(), "run", "--silent", "-e", "SELECT 1")
                        .err())
                .isEmpty();
        try (Stream<Path> cached = Files.walk(folder.resolve(".cache"))) {
            assertThat(cached.map(file -> file.getFileName().toString())).containsOnlyOnce("classes.jsa");
        }
    }

    /** A new library fails this test until the tour uses the feature that needs it. */
    @Test
    void everyJarGivesAClassToSomeFeature() throws Exception {
        try (InputStream tour = ArchiveIT.class.getResourceAsStream("tour.hql")) {
            Files.copy(tour, folder.resolve("tour.hql"));
        }
        Files.writeString(folder.resolve("hivetune.toml"), "target = 'hive4'");
        Files.writeString(folder.resolve("copy.hql"), "CREATE TABLE copy AS SELECT * FROM original");
        Files.writeString(folder.resolve(".gitignore"), "*.log");
        Map<String, String> uncached = Map.of(
                "HIVETUNE_CACHE",
                "",
                "HIVETUNE_OPTS",
                "-XX:TieredStopAtLevel=1 -Dcurator-default-connection-timeout=100 " + LOG_CLASSES);

        Outcome ran = installed.run(folder, uncached, "run", "--silent", "-f", "tour.hql");
        assertThat(ran.err()).isEmpty();
        Outcome optimized = installed.run(
                folder,
                uncached,
                "optimize",
                "--diff",
                "--report",
                "report.html",
                ".",
                installed.example("visitors.hql"),
                "--target",
                "hive2");
        assertThat(optimized.exitCode()).as(optimized.err()).isZero();
        for (String options :
                List.of("transportMode=http;jwt=a.b.c", "serviceDiscoveryMode=zooKeeper;zooKeeperSSLEnable=true")) {
            String url = "jdbc:hive2://127.0.0.1:" + closedPort() + "/;" + options;
            assertThat(installed
                            .run(folder, uncached, "run", "-u", url, "-e", "SELECT 1")
                            .err())
                    .startsWith("hivetune: cannot connect");
        }

        String loaded = loadedClasses();
        assertThat(installed.jars())
                .filteredOn(jar -> !loaded.contains("/lib/" + jar))
                .singleElement()
                .asString()
                .startsWith("d3-hierarchy");
        // That jar has no class, but a script for the page.
        assertThat(folder.resolve("report.html")).content().contains("d3js.org/d3-hierarchy");
        assertThat(folder.resolve(".cache")).doesNotExist();
    }

    @Test
    void aCacheThatOthersCanChangeIsNotUsed() throws Exception {
        Path shared = Files.createDirectory(folder.resolve("shared"));
        Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rwxrwxrwx"));

        Outcome page = installed.run(folder, Map.of("HIVETUNE_CACHE", shared.toString()), "rules", "skewed-join");

        assertThat(page.out()).startsWith("# skewed-join");
        assertThat(page.err()).isEmpty();
        assertThat(shared).isEmptyDirectory();
    }

    /** Java 8 is still the default on many of Hadoop's gateway machines. */
    @Test
    void anOldJavaIsNamed() throws Exception {
        Path java = Files.createDirectories(folder.resolve("old/bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"1.8.0_292\"' >&2\n");
        Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwxr-xr-x"));

        assertThat(installed.run(folder, Map.of("JAVA_HOME", folder + "/old"), "--version"))
                .isEqualTo(new Outcome(
                        2, "", "hivetune: Java 17 or newer is needed, and " + java + " is 1.8.0_292; set JAVA_HOME\n"));
    }

    @ParameterizedTest
    @CsvSource({"hivetune opt, optimize", "hivetune run --ware, --warehouse", "hivetune generate ded, dedup"})
    void bashCompletes(String typed, String offered) throws Exception {
        String script = """
                source "$1"
                compopt() { :; } # The real one works only while a key press is being handled.
                COMP_LINE=$2 COMP_WORDS=($2)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_hivetune
                echo "${COMPREPLY[@]}"
                """;
        String completion = installed.home().resolve("completion/hivetune.bash").toString();
        assertThat(Installation.outcomeOf(new ProcessBuilder("bash", "-c", script, "bash", completion, typed)))
                .isEqualTo(new Outcome(0, offered + "\n", ""));
    }

    @Test
    void theNoticesNameEveryJarAndWhatItBundles() throws IOException {
        String notices = Files.readString(installed.home().resolve("THIRD-PARTY-NOTICES.txt"));
        List<String> named = Pattern.compile("(?m)^[\\w.-]+:([\\w.-]+):(\\S+)\n {4}\\S")
                .matcher(notices)
                .results()
                .map(library -> library.group(1) + "-" + library.group(2) + ".jar")
                .toList();

        assertThat(installed.jars())
                .filteredOn(jar -> !jar.startsWith("hivetune-"))
                .containsExactlyInAnyOrderElementsOf(named);
        assertThat(notices)
                .containsSubsequence(
                        "Inside hadoop-client-runtime",
                        "Jetty: ",
                        "Inside hive-exec",
                        "Protocol Buffers: BSD-3-Clause",
                        "Hive Query Language");
        assertThat(notices)
                .containsSubsequence(
                        "The licence BSD-3-Clause",
                        "The ANTLR Project",
                        "Neither the name of the copyright holder",
                        "The licence EDL-1.0",
                        "Eclipse Foundation, Inc. and its licensors",
                        "Redistributions in binary form",
                        "The licence MIT",
                        "Stichting DuckDB Foundation",
                        "QOS.ch",
                        "Permission is hereby granted");
    }

    private String loadedClasses() throws IOException {
        StringBuilder logs = new StringBuilder();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path log :
                    files.filter(file -> file.toString().endsWith(".log")).toList()) {
                logs.append(Files.readString(log));
            }
        }
        return logs.toString();
    }

    private static int closedPort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
