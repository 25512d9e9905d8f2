package dev.hivetune.hivetests.benchmark;

import static java.util.stream.Collectors.joining;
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
record JobFolder(Path folder, Path data, String schema) {
    /** From {@code FOLDER=DATA}. */
    static JobFolder parse(String pair) {
        String[] paths = pair.split("=", 2);
        assertThat(paths).as("a workload is written FOLDER=DATA").hasSize(2);
        Path folder = Path.of(paths[0]).toAbsolutePath();
        Path data = Path.of(paths[1]).toAbsolutePath();
        return new JobFolder(
                folder, data, read(folder.resolve("schema.hql")).replace("${hivevar:data}", "file://" + data));
    }

    /** The project's own jobs, over a click log that is written to {@code data}. */
    static JobFolder own(long rows, Path data) {
        List<SampleTable> tables = SampleTable.all(rows);
        tables.forEach(table -> table.writeUnder(data));
        return new JobFolder(
                Path.of("src/test/resources/benchmark").toAbsolutePath(),
                data,
                tables.stream().map(table -> table.definitionUnder(data)).collect(joining()));
    }

    String fileOf(String job) {
        return folder.resolve(job + ".hql").toString();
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
        return read(Path.of(fileOf(job)));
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
