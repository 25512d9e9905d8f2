package dev.hivetune.hivetests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.Main;
import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.hivetests.HiveSession;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The project's own jobs on real Hive: as written, as the usual advice tunes them by hand, and as hivetune does. The forms take turns,
 * and must give the same rows. It prints the table of docs/performance.md, which also lists the options.
 */
class HiveBenchmark {
    private static final String JOBS = System.getProperty("jobs", ".*").replace(',', '|');
    private static final List<String> SIZES = option("rows", "1000000,5000000");
    private static final int ROUNDS = Integer.getInteger("rounds", 3);
    private static final String TARGET = System.getProperty("target", "hive4");
    private static final HiveServer SERVER = HiveServer.valueOf(TARGET.toUpperCase(Locale.ROOT));

    private record Form(String name, String script, List<Run> runs) {
        Form(String name, String script) {
            this(name, script, new ArrayList<>());
        }

        double best(ToDoubleFunction<Run> figure) {
            return runs.stream().mapToDouble(figure).min().orElseThrow();
        }
    }

    @Test
    void measure(@TempDir Path folder) throws Exception {
        SERVER.startForMeasuring();
        System.out.println(
                "| Job | Rows | Form | Wall, s | Critical path, s | All tasks, s | Rows on the busiest reducer |");
        for (String size : SIZES) {
            long rows = Long.parseLong(size);
            String database = "rows_" + rows;
            JobFolder workload = JobFolder.own(rows, Files.createDirectory(folder.resolve(database)));
            load(database, workload);
            for (String job : workload.allJobs()) {
                if (job.matches(JOBS)) {
                    compare(job, database, workload).forEach(form -> print(job, rows, form));
                }
            }
        }
    }

    /** Hive and hivetune's own warehouse read the same files; the statistics come from the warehouse, which is quicker. */
    private static void load(String database, JobFolder workload) {
        try (HiveSession session = SERVER.connect()) {
            session.run("CREATE DATABASE " + database + "; USE " + database + ";" + workload.schema());
        }
        hivetune(workload.data(), "run", "--silent", "--writable", ".", "-e", workload.schema());
        hivetune(workload.data(), "stats", "--scan", "-o", "stats.json");
    }

    private static List<Form> compare(String job, String database, JobFolder workload)
            throws IOException, InterruptedException {
        List<Form> forms = new ArrayList<>(List.of(new Form("as written", workload.asWritten(job))));
        workload.byHand(job).values().forEach(script -> forms.add(new Form("by hand", script)));
        forms.add(new Form(
                "hivetune",
                hivetune(
                        workload.data(),
                        "optimize",
                        "--target",
                        TARGET,
                        "--stats",
                        "stats.json",
                        workload.fileOf(job))));
        for (int round = 0; round < ROUNDS; round++) {
            for (Form form : forms) {
                Run run = Run.of(SERVER, database, form.script());
                form.runs().add(run);
                assertThat(run.rows())
                        .as("%s, %s", job, form.name())
                        .isNotEmpty()
                        .isEqualTo(forms.get(0).runs().get(0).rows());
            }
        }
        return forms;
    }

    private static void print(String job, long rows, Form form) {
        String tasks = form.runs().get(0).history().isEmpty()
                ? ""
                : String.format(
                        Locale.ROOT,
                        " %.2f | %.1f | %,.0f |",
                        form.best(run -> run.history().orElseThrow().criticalPathSeconds()),
                        form.best(run -> run.history().orElseThrow().allTasksSeconds()),
                        form.best(run -> (double) run.history().orElseThrow().busiestReducerRows()));
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %s | %.1f |%s%n",
                job,
                rows,
                form.name(),
                form.best(Run::wallSeconds),
                tasks);
    }

    static String hivetune(Path folder, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                InputStream.nullInputStream(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8),
                folder);
        assertThat(Main.run(console, arguments)).as(() -> err.toString(UTF_8)).isZero();
        return out.toString(UTF_8);
    }

    static List<String> option(String name, String otherwise) {
        return List.of(System.getProperty(name, otherwise).split(",", -1));
    }
}
