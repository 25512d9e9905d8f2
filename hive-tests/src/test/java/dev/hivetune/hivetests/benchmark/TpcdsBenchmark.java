package dev.hivetune.hivetests.benchmark;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.hivetests.SparkServer;
import dev.hivetune.hivetests.SqlSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TPC-DS on real Spark, as written and as hivetune rewrites it with the DDL. docs/performance.md lists the options. */
class TpcdsBenchmark {
    private static final String QUERIES = System.getProperty("jobs", ".*");
    private static final int ROUNDS = Integer.getInteger("rounds", 2);
    private static final double SCALE = Double.parseDouble(System.getProperty("scale", "1"));
    private static final String TARGET = System.getProperty("target", "spark3");
    private static final SparkServer SERVER = SparkServer.valueOf(TARGET.toUpperCase(Locale.ROOT));

    /** Hive takes {@code + 30 days}, as the standard's queries write it, and Spark does not. */
    private static final Pattern BARE_DAYS = Pattern.compile("(?i)([+-])\\s*(\\d+)\\s+days\\b");

    private record Outcome(String query, boolean isRewritten, SparkRun before, SparkRun after) {}

    @Test
    void measure(@TempDir Path scratch) throws IOException {
        Path folder = Path.of(requireNonNull(System.getProperty("tpcds"), "-Dtpcds=FOLDER is missing"));
        TpcdsData data = TpcdsData.of(
                Files.readString(folder.resolve("schema.hql")),
                Path.of(System.getProperty("keep", scratch.toString()), "scale-" + SCALE));
        Files.writeString(scratch.resolve("schema.hql"), data.definitions());
        SERVER.startForMeasuring();
        try (SqlSession session = SERVER.connect()) {
            data.load(session, SCALE);
        }
        System.out.println("| Query | Form | " + SparkRun.HEADINGS + " |");
        List<Outcome> outcomes = new ArrayList<>();
        for (Path query : queriesIn(folder.resolve("queries"))) {
            compare(query, scratch).ifPresent(outcomes::add);
        }
        summarize(outcomes);
        assertThat(outcomes)
                .isNotEmpty()
                .filteredOn(outcome -> !outcome.after.rows().equals(outcome.before.rows()))
                .extracting(Outcome::query)
                .as("queries whose rewrite gives other rows")
                .isEmpty();
    }

    private static List<Path> queriesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> nameOf(file).matches(QUERIES)).sorted().toList();
        }
    }

    private static String nameOf(Path query) {
        return query.getFileName().toString().replaceFirst("\\.\\w+$", "");
    }

    /** Empty if Spark refuses the query as it is written. */
    private static Optional<Outcome> compare(Path query, Path scratch) throws IOException {
        String name = nameOf(query);
        String written = BARE_DAYS.matcher(Files.readString(query)).replaceAll("$1 interval $2 days");
        SparkRun before;
        try {
            before = SparkRun.of(SERVER, written);
        } catch (AssertionError failure) {
            if (!(failure.getCause() instanceof SQLException)) {
                throw failure;
            }
            System.out.println("| " + name + " | refused as written | | | |");
            return Optional.empty();
        }
        Files.writeString(scratch.resolve("query.hql"), written);
        String rewritten =
                HiveBenchmark.hivetune(scratch, "optimize", "--target", TARGET, "--schema", "schema.hql", "query.hql");
        boolean isRewritten = !rewritten.equals(written);
        SparkRun after = isRewritten ? SparkRun.of(SERVER, rewritten) : before;
        for (int round = 1; round < ROUNDS; round++) {
            before = before.or(SparkRun.of(SERVER, written));
            after = isRewritten ? after.or(SparkRun.of(SERVER, rewritten)) : before;
        }
        System.out.println("| " + name + " | as written | " + before.cells() + " |");
        if (isRewritten) {
            System.out.println("| " + name + " | hivetune | " + after.cells() + " |");
        }
        return Optional.of(new Outcome(name, isRewritten, before, after));
    }

    private static void summarize(List<Outcome> outcomes) {
        System.out.printf(
                Locale.ROOT,
                "%d of %d queries rewritten; all tasks %.1f s as written, %.1f s after; the worst takes %.2f times as long%n",
                outcomes.stream().filter(Outcome::isRewritten).count(),
                outcomes.size(),
                outcomes.stream()
                        .mapToDouble(outcome -> outcome.before.allTasksSeconds())
                        .sum(),
                outcomes.stream()
                        .mapToDouble(outcome -> outcome.after.allTasksSeconds())
                        .sum(),
                outcomes.stream()
                        .filter(Outcome::isRewritten)
                        .mapToDouble(outcome -> outcome.after.allTasksSeconds() / outcome.before.allTasksSeconds())
                        .max()
                        .orElse(1));
    }
}
