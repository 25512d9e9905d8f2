package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ten times the rows under {@code --memory 2g}. It needs about 15 GB of disk; {@code -Drows} sets the smaller size. */
class MemoryBenchmark {
    private static final long ROWS = Long.getLong("rows", 5_000_000);
    private static final long CAP_MEGABYTES = 2048;

    /** Each returns one row, which starts with the number of rows that it saw. */
    private static final Map<String, String> SCRIPTS = new TreeMap<>(Map.of(
            "three distinct counts",
                    "SELECT count(*), count(DISTINCT visitor), count(DISTINCT address), count(DISTINCT member) FROM clicks",
            "conditional distinct counts", """
                    SELECT sum(views), sum(a + b + c) FROM (
                      SELECT host, count(*) views, count(DISTINCT visitor) a, count(DISTINCT if(url LIKE '%1', visitor, NULL)) b,
                        count(DISTINCT if(member IS NOT NULL, visitor, NULL)) c FROM clicks GROUP BY host) hosts""",
            "window",
                    "SELECT count(*), max(place) FROM (SELECT row_number() OVER (PARTITION BY visitor ORDER BY address) place FROM clicks) ranked",
            "write partitions", """
                    CREATE TABLE copied (visitor STRING, address STRING) PARTITIONED BY (host STRING);
                    INSERT OVERWRITE TABLE copied SELECT visitor, address, host FROM clicks;
                    SELECT count(*) FROM copied;
                    DROP TABLE copied"""));

    @Test
    void tenTimesTheRowsStayWithinTheCap(@TempDir Path folder) throws Exception {
        Path small = warehouse(folder.resolve("small"), ROWS);
        Path large = warehouse(folder.resolve("large"), 10 * ROWS);
        List<Long> peaks = new ArrayList<>();
        for (Map.Entry<String, String> script : SCRIPTS.entrySet()) {
            Launch once = Launch.run(small, "--memory", "2g", "-e", script.getValue());
            Launch tenfold = Launch.run(large, "--memory", "2g", "-e", script.getValue());
            assertThat(once.lines().get(0).split("\t", -1)).startsWith(String.valueOf(ROWS));
            assertThat(tenfold.lines().get(0).split("\t", -1)).startsWith(String.valueOf(10 * ROWS));
            System.out.printf(
                    "%s: %.1f s and %d MB, then %.1f s and %d MB: %.1f times%n",
                    script.getKey(),
                    once.seconds(),
                    once.peakMegabytes(),
                    tenfold.seconds(),
                    tenfold.peakMegabytes(),
                    tenfold.seconds() / once.seconds());
            peaks.add(tenfold.peakMegabytes());
        }
        assertThat(peaks).allMatch(peak -> peak <= CAP_MEGABYTES);
    }

    /** There is a visitor and an address for every three rows, so the distinct values grow with the table. */
    private static Path warehouse(Path folder, long rows) throws Exception {
        Launch.run(
                folder,
                "-e",
                "CREATE TABLE clicks (visitor STRING, member STRING, address STRING, host STRING, url STRING)");
        try (DuckSession duck = DuckSession.open(new DuckSession.Limits(OptionalLong.empty(), OptionalInt.empty()))) {
            duck.execute("""
                    COPY (SELECT 'c' || hex(hash(visitor) >> 16), CASE WHEN visitor %% 10 < 3 THEN 'u' || visitor END, '10.' || hash(n) %% %d,
                        'host' || hash(n + 1) %% 9 || '.example.com', 'http://www.example.com/list/page-' || n %% 5
                      FROM (SELECT range AS n, hash(range // 5) %% %<d AS visitor FROM range(%d)))
                    TO %s (FORMAT csv, HEADER false, DELIMITER '\1', NULL '\\N')""".formatted(
                            rows / 3,
                            rows,
                            Encoding.string(folder.resolve("clicks/rows").toString())));
        }
        return folder;
    }
}
