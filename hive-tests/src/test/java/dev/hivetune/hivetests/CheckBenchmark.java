package dev.hivetune.hivetests;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** {@code check} through the launcher, start-up included. {@code -Dscripts=FOLDER} names the real scripts to read,
 * and {@code -Dwarehouse=FOLDER} a real repository of about a thousand files, in which shell scripts run Hive and Spark.
 */
class CheckBenchmark {
    private static final int RUNS = 7;
    private static final double SECONDS_PER_MEGABYTE = 4.0 / 8;

    @TempDir
    Path folder;

    @Test
    void eightMegabytesTakeFourSeconds() throws Exception {
        Path scripts = Path.of(requireNonNull(System.getProperty("scripts"), "-Dscripts=FOLDER is missing"));
        double megabytes;
        try (Stream<Path> files = Files.walk(scripts)) {
            megabytes = files.filter(file -> file.toString().matches("(?i).*\\.(hql|sql|q|sh)"))
                            .mapToLong(file -> file.toFile().length())
                            .sum()
                    / (double) (1 << 20);
        }
        assertThat(megabytes).as("megabytes of scripts").isGreaterThanOrEqualTo(8);
        assertThat(secondsToCheck(scripts)).isLessThanOrEqualTo(megabytes * SECONDS_PER_MEGABYTE);
    }

    @Test
    @EnabledIfSystemProperty(named = "warehouse", matches = ".+")
    void aMixedWarehouseTakesThreeSeconds() throws Exception {
        assertThat(secondsToCheck(Path.of(System.getProperty("warehouse")))).isLessThanOrEqualTo(3);
    }

    private double secondsToCheck(Path scripts) throws Exception {
        List<Double> seconds = new ArrayList<>();
        List<Double> processorSeconds = new ArrayList<>();
        for (int i = 0; i <= RUNS; i++) {
            Launch launch = Launch.of(folder, "", "check", scripts.toString());
            assertThat(launch.errors()).contains(" files").doesNotContain("internal error", "more memory");
            seconds.add(launch.seconds());
            processorSeconds.add(launch.processorSeconds());
        }
        System.out.printf(
                "check, %s: %.2f s, of processor time %.2f s%n",
                scripts, medianAfterFirst(seconds), medianAfterFirst(processorSeconds));
        return medianAfterFirst(seconds);
    }

    @Test
    void oneSmallFileTakesHalfOfTheSmallestRun() throws Exception {
        List<Double> checks = new ArrayList<>();
        List<Double> runs = new ArrayList<>();
        for (int i = 0; i <= 2 * RUNS; i++) {
            Launch check = Launch.of(folder, "", "check", "../examples/traffic.hql");
            assertThat(check.lines()).anyMatch(line -> line.endsWith("[distinct-bottleneck]"));
            checks.add(check.seconds());
            runs.add(Launch.run(folder.resolve("warehouse"), "-e", "select 1").seconds());
        }
        double ratio = medianAfterFirst(checks) / medianAfterFirst(runs);
        System.out.printf("check %.2f s, run %.2f s: %.2f%n", medianAfterFirst(checks), medianAfterFirst(runs), ratio);
        assertThat(ratio).isLessThanOrEqualTo(0.5);
    }

    /** The first launch may build the jars. */
    private static double medianAfterFirst(List<Double> seconds) {
        return seconds.stream().skip(1).sorted().toList().get((seconds.size() - 1) / 2);
    }
}
