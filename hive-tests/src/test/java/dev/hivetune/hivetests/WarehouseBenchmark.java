package dev.hivetune.hivetests;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The commands that read a whole repository, through the launcher, start-up included. {@code -Dwarehouse=FOLDER} names a real one
 * of about a thousand files.
 */
class WarehouseBenchmark {
    private static final int RUNS = 5;
    private static final int COPIES = 10;
    private static final double MOST_SECONDS = 5;
    private static final Pattern DATABASE = Pattern.compile("\"(?:from|to)\": \"(\\w+)\\.");
    private static final Pattern SCRIPT = Pattern.compile("(?i).*\\.(hql|sql|q|sh)");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"lineage --columns", "rank"})
    void takesFiveSecondsAndGrowsWithTheWarehouse(String command) throws Exception {
        Path warehouse = Path.of(requireNonNull(System.getProperty("warehouse"), "-Dwarehouse=FOLDER is missing"));
        Path copies = copiesOf(warehouse);

        double one = seconds(command, warehouse);
        double all = seconds(command, copies);

        assertThat(one).isLessThanOrEqualTo(MOST_SECONDS);
        assertThat(all).isLessThanOrEqualTo(COPIES * one);
    }

    /** Each copy has databases of its own, so there are ten times the tables too. */
    private Path copiesOf(Path warehouse) throws Exception {
        List<String> edges = tableEdges(warehouse);
        Pattern databases = Pattern.compile(edges.stream()
                .flatMap(line -> DATABASE.matcher(line).results())
                .map(found -> found.group(1))
                .distinct()
                .collect(joining("|", "(?i)\\b(?:", ")(?=`?\\.)")));
        Path copies = folder.resolve("copies");
        List<Path> scripts;
        try (Stream<Path> files = Files.walk(warehouse)) {
            scripts = files.filter(file -> Files.isRegularFile(file)
                            && SCRIPT.matcher(file.toString()).matches())
                    .toList();
        }
        for (Path script : scripts) {
            // This encoding keeps every byte, whichever the file has.
            String text = Files.readString(script, StandardCharsets.ISO_8859_1);
            for (int copy = 0; copy < COPIES; copy++) {
                Path renamed = copies.resolve("copy" + copy).resolve(warehouse.relativize(script));
                Files.createDirectories(renamed.getParent());
                Files.writeString(
                        renamed, databases.matcher(text).replaceAll("$0_" + copy), StandardCharsets.ISO_8859_1);
            }
        }
        assertThat(tableCount(tableEdges(copies)))
                .as("tables in the copies")
                .isGreaterThan((COPIES - 1) * tableCount(edges));
        return copies;
    }

    private List<String> tableEdges(Path scripts) throws Exception {
        return Launch.of(folder, "", "lineage", "--format", "json", scripts.toString())
                .lines();
    }

    private static long tableCount(List<String> edges) {
        return edges.stream().filter(line -> line.contains("\"to\"")).distinct().count();
    }

    private double seconds(String command, Path scripts) throws Exception {
        String[] arguments = Stream.concat(Stream.of(command.split(" ")), Stream.of(scripts.toString()))
                .toArray(String[]::new);
        List<Launch> launches = new ArrayList<>();
        for (int i = 0; i < RUNS; i++) {
            Launch launch = Launch.of(folder, "", arguments);
            assertThat(launch.lines()).isNotEmpty();
            assertThat(launch.errors()).contains(" files").doesNotContain("internal error", "more memory");
            launches.add(launch);
        }
        double seconds = median(launches.stream().map(Launch::seconds));
        System.out.printf(
                "%s %s: %.2f s, of processor time %.2f s%n",
                command, scripts, seconds, median(launches.stream().map(Launch::processorSeconds)));
        return seconds;
    }

    private static double median(Stream<Double> values) {
        return values.sorted().toList().get(RUNS / 2);
    }
}
