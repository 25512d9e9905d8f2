package dev.hivetune.hivetests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.SparkServer;
import dev.hivetune.hivetests.SqlSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The jobs of some {@link JobFolder}s on real Spark: as written, as tuned by hand, and as hivetune rewrites them with the
 * DDL and no statistics. The forms take turns, and must give the same rows. docs/performance.md lists the options.
 */
class SparkBenchmark {
    private static final String JOBS = System.getProperty("jobs", ".*");
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final String TARGET = System.getProperty("target", "spark3");
    private static final SparkServer SERVER = SparkServer.valueOf(TARGET.toUpperCase(Locale.ROOT));
    private static final String AS_WRITTEN = "as written";

    @Test
    void measure(@TempDir Path scratch) throws IOException {
        List<JobFolder> workloads = System.getProperty("workloads") == null
                ? List.of(JobFolder.own(Long.getLong("rows", 5_000_000), scratch))
                : HiveBenchmark.option("workloads", "").stream()
                        .map(JobFolder::parse)
                        .toList();
        SERVER.startForMeasuring();
        System.out.println("| Job | Form | " + SparkRun.HEADINGS + " |");
        for (JobFolder workload : workloads) {
            try (SqlSession session = SERVER.connect()) {
                session.run(workload.schema());
            }
            Files.writeString(scratch.resolve("schema.hql"), workload.schema());
            workload.allJobs().stream()
                    .filter(job -> job.matches(JOBS))
                    .forEach(job -> measure(workload, job, scratch));
        }
    }

    private static void measure(JobFolder workload, String job, Path scratch) {
        String rewritten = HiveBenchmark.hivetune(
                scratch, "optimize", "--target", TARGET, "--schema", "schema.hql", workload.fileOf(job));
        if (rewritten.equals(workload.asWritten(job))) {
            System.out.println("| " + job + " | left alone | | | |");
            return;
        }
        Map<String, String> forms = new LinkedHashMap<>(Map.of(AS_WRITTEN, workload.asWritten(job)));
        workload.byHand(job).forEach((label, script) -> forms.put("by hand, " + label, script));
        // Spark has no temporary tables, so a form with one is for Hive alone.
        forms.values().removeIf(script -> script.toLowerCase(Locale.ROOT).contains("create temporary table"));
        forms.put("hivetune", rewritten);
        Map<String, SparkRun> best = new LinkedHashMap<>();
        for (int round = 0; round < ROUNDS; round++) {
            forms.forEach((form, script) -> {
                SparkRun run = SparkRun.of(SERVER, script);
                best.merge(form, run, SparkRun::or);
                assertThat(run.rows())
                        .as("%s, %s", job, form)
                        .isNotEmpty()
                        .isEqualTo(best.get(AS_WRITTEN).rows());
            });
        }
        best.forEach((form, run) -> System.out.println("| " + job + " | " + form + " | " + run.cells() + " |"));
    }
}
