package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From launch to the first answer: hivetune against starting Hive 4 and asking it. Run it alone, so that Hive starts cold. */
class LaunchBenchmark {
    private static final int RUNS = 7;

    @Test
    void hivetuneTakesAtMostASixthOfHivesTime(@TempDir Path folder) throws Exception {
        Files.writeString(Files.createDirectory(folder.resolve("rows")).resolve("part"), "a\u00011\na\u00012\n");
        String script = "CREATE EXTERNAL TABLE t (k STRING, n INT) LOCATION 'file:" + folder
                + "/rows'; SELECT k, sum(n) FROM t GROUP BY k";
        // Builds the launcher's jars if they are out of date.
        Launch.run(folder.resolve("warm-up"), "-e", script);
        double constant = median(folder.resolve("constant"), "SELECT 1", "1");
        double aggregate = median(folder.resolve("aggregate"), script, "a\t3");

        long start = System.nanoTime();
        try (HiveSession hive = HiveServer.HIVE4.connect()) {
            assertThat(hive.run("SELECT 1").get(0).rows()).containsExactly("1");
            double hiveConstant = (System.nanoTime() - start) / 1e9;
            assertThat(hive.run(script).get(0).rows()).containsExactly("a\t3");
            double hiveAggregate = (System.nanoTime() - start) / 1e9;
            System.out.printf(
                    "SELECT 1: hivetune %.2f s, Hive %.2f s, %.1f times%n",
                    constant, hiveConstant, hiveConstant / constant);
            System.out.printf(
                    "CREATE and GROUP BY: hivetune %.2f s, Hive %.2f s, %.1f times%n",
                    aggregate, hiveAggregate, hiveAggregate / aggregate);
            assertThat(List.of(hiveConstant / constant, hiveAggregate / aggregate))
                    .allMatch(ratio -> ratio >= 6);
        }
    }

    private static double median(Path folder, String script, String answer) throws Exception {
        double[] seconds = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            Launch launch = Launch.run(folder.resolve("warehouse-" + i), "-e", script);
            assertThat(launch.lines()).containsExactly(answer);
            seconds[i] = launch.seconds();
        }
        Arrays.sort(seconds);
        return seconds[RUNS / 2];
    }
}
