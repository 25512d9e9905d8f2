package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@code test} through the launcher, start-up included, on a repository of 100 jobs whose tests it records first.
 * {@code -Dtests=FOLDER} also times the tests that a real repository has.
 */
class JobTestBenchmark {
    private static final int JOBS = 100;
    private static final int RUNS = 3;
    private static final double SECONDS_FOR_A_TEST = 15.0 / JOBS;

    /** Each job has tables of its own, so that no two plan the same query. */
    private static final String TABLES = """
            CREATE TABLE ods.orders_# (id BIGINT, buyer BIGINT, shop INT, price DECIMAL(10,2), status STRING, paid STRING,
              extra STRING, tags ARRAY<STRING>) PARTITIONED BY (dt STRING);
            CREATE TABLE dim.buyers_# (id BIGINT, city STRING, level INT, joined STRING) PARTITIONED BY (dt STRING);
            CREATE TABLE dim.shops_# (id INT, name STRING, closed BOOLEAN);
            """;

    private static final List<String> QUERIES = List.of("""
            INSERT OVERWRITE TABLE dws.sales_# PARTITION (dt = '${day}')
            SELECT b.city, s.name, count(DISTINCT o.buyer), sum(if(o.status = 'paid', o.price, 0)),
              sum(CASE WHEN o.price >= # THEN 1 WHEN b.level > 3 THEN 2 ELSE 0 END)
            FROM ods.orders_# o JOIN dim.buyers_# b ON o.buyer = b.id AND b.dt = '${day}' LEFT JOIN dim.shops_# s ON o.shop = s.id
            WHERE o.dt = '${day}' AND o.status IN ('paid', 'sent')
            GROUP BY b.city, s.name;
            """, """
            INSERT OVERWRITE TABLE dwd.latest_# PARTITION (dt = '${day}')
            SELECT buyer, id, price, get_json_object(extra, '$.channel'), date_format(paid, 'yyyy-MM')
            FROM (SELECT *, row_number() OVER (PARTITION BY buyer ORDER BY paid DESC, id) AS place
              FROM ods.orders_# WHERE dt BETWEEN date_sub('${day}', #) AND '${day}') ranked
            WHERE place = 1;
            """, """
            CREATE TEMPORARY TABLE tagged AS
            SELECT tag, buyer, price FROM ods.orders_# LATERAL VIEW explode(tags) t AS tag WHERE dt = '${day}';
            INSERT OVERWRITE TABLE ads.tags_#
            SELECT nvl(t.tag, 'all'), nvl(b.city, 'all'), round(avg(t.price), 2), count(*)
            FROM tagged t JOIN dim.buyers_# b ON t.buyer = b.id WHERE datediff('${day}', b.joined) < #
            GROUP BY t.tag, b.city WITH CUBE;
            """, """
            WITH today AS (SELECT id, city, level FROM dim.buyers_# WHERE dt = '${day}'),
              earlier AS (SELECT id, city, level FROM dim.buyers_# WHERE dt = date_sub('${day}', 1))
            INSERT OVERWRITE TABLE dwd.changes_# PARTITION (dt = '${day}')
            SELECT coalesce(t.id, e.id), concat_ws('>', e.city, t.city) FROM today t FULL JOIN earlier e ON t.id = e.id
            WHERE NOT t.level <=> e.level
            UNION ALL
            SELECT buyer, upper(status) FROM ods.orders_# WHERE dt = '${day}' AND price > #;
            """);

    @TempDir
    Path folder;

    @Test
    void aHundredRecordedTestsTakeFifteenSeconds() throws Exception {
        Path repository = Files.createDirectories(folder.resolve("repository"));
        Files.createFile(repository.resolve("hivetune.toml"));
        List<String> command = new ArrayList<>(List.of("test", "--record"));
        for (int i = 1; i <= JOBS; i++) {
            String number = String.valueOf(i);
            Files.writeString(repository.resolve("tables" + i + ".hql"), TABLES.replace("#", number));
            String job = QUERIES.get(i % QUERIES.size()).replace("#", number);
            command.add(Files.writeString(repository.resolve("job" + i + ".hql"), job)
                    .toString());
        }
        Launch recording = Launch.of(folder, "", command.toArray(String[]::new));
        assertThat(recording.errors()).contains("Tests: " + JOBS + " recorded.");
        assertThat(recording.lines()).noneMatch(line -> line.contains(" 0 rows out"));
        System.out.printf(
                "test --record: %.1f s, of processor time %.1f s%n", recording.seconds(), recording.processorSeconds());
        assertQuick(repository);
    }

    @Test
    @EnabledIfSystemProperty(named = "tests", matches = ".+")
    void realTestsTakeAsLong() throws Exception {
        assertQuick(Path.of(System.getProperty("tests")));
    }

    private void assertQuick(Path repository) throws Exception {
        long tests;
        try (Stream<Path> files = Files.walk(repository)) {
            tests = files.filter(file -> file.toString().endsWith(".test")).count();
        }
        List<Launch> launches = new ArrayList<>();
        for (int i = 0; i < RUNS; i++) {
            launches.add(Launch.of(folder, "", "test", repository.toString()));
            assertThat(launches.get(i).errors()).contains("Tests: " + tests + " passed.");
        }
        launches.sort(Comparator.comparingDouble(Launch::seconds));
        Launch median = launches.get(RUNS / 2);
        System.out.printf(
                "%d tests: %.1f s, of processor time %.1f s%n", tests, median.seconds(), median.processorSeconds());
        assertThat(median.seconds()).isLessThanOrEqualTo(Math.max(tests, JOBS) * SECONDS_FOR_A_TEST);
    }
}
