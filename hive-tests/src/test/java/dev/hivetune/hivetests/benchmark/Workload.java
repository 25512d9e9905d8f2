package dev.hivetune.hivetests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.StatisticsFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A folder of jobs, and the data that they read. The folder has {@code schema.hql}, in which {@code ${hivevar:data}} stands
 * for the data's URL, and for each job {@code NAME.hql} and some {@code by-hand/NAME.LABEL.hql}.
 */
record Workload(Path folder, Path data) {
    /** From {@code FOLDER=DATA}. */
    static Workload parse(String pair) {
        String[] paths = pair.split("=", 2);
        assertThat(paths).as("a workload is written FOLDER=DATA").hasSize(2);
        return new Workload(
                Path.of(paths[0]).toAbsolutePath(), Path.of(paths[1]).toAbsolutePath());
    }

    String schema() {
        return read(folder.resolve("schema.hql")).replace("${hivevar:data}", "file://" + data);
    }

    /** Those that somebody has tuned by hand. */
    List<String> jobs() {
        return scriptsIn(folder.resolve("by-hand")).stream()
                .map(file -> file.getFileName().toString().split("\\.", 2)[0])
                .distinct()
                .toList();
    }

    /** With those that nobody has tuned. */
    List<String> allJobs() {
        return scriptsIn(folder).stream()
                .map(file -> file.getFileName().toString().replaceFirst("\\.hql$", ""))
                .filter(name -> !name.equals("schema"))
                .toList();
    }

    String asWritten(String job) {
        return read(folder.resolve(job + ".hql"));
    }

    Map<String, String> byHand(String job) {
        return formsIn(folder.resolve("by-hand"), job);
    }

    /** The scripts {@code JOB.LABEL.hql}, by their labels. */
    static Map<String, String> formsIn(Path folder, String job) {
        Map<String, String> forms = new LinkedHashMap<>();
        for (Path file : scriptsIn(folder)) {
            String name = file.getFileName().toString();
            if (name.startsWith(job + ".")) {
                forms.put(name.substring(job.length() + 1, name.length() - ".hql".length()), read(file));
            }
        }
        return forms;
    }

    /** From hivetune's own warehouse over the same files, which is quicker than Hive. Kept in {@code scratch}. */
    Statistics statistics(Path scratch) throws IOException {
        Path own = Files.createDirectories(scratch.resolve(folder.getFileName()));
        if (!Files.exists(own.resolve("stats.json"))) {
            HiveBenchmark.hivetune(own, "run", "--silent", "-e", schema());
            HiveBenchmark.hivetune(own, "stats", "--scan", "-o", "stats.json");
        }
        return StatisticsFile.parse(read(own.resolve("stats.json")));
    }

    private static List<Path> scriptsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".hql"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
