package dev.hivetune.hivetests.benchmark;

import dev.hivetune.engine.local.duck.DuckSession;
import dev.hivetune.engine.local.duck.Encoding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * A text table of made-up rows. Every value is a hash of the row's number, so one size always gives the same data.
 *
 * @param rows DuckDB's SQL for them; a partitioned table's last column is {@code day}
 */
public record SampleTable(String name, String columns, boolean partitioned, String rows) {
    /** Hive's default text format, as options of DuckDB's COPY. */
    public static final String FORMAT = "HEADER false, DELIM '\1', QUOTE '', ESCAPE '', NULLSTR '\\N'";

    static List<SampleTable> all(long rows) {
        return List.of(clicks(rows), bills(rows), channels(), signups(rows));
    }

    /** Twenty days of visits, five clicks each. One host gets 60% of the clicks, and 70% have no member. */
    public static SampleTable clicks(long rows) {
        return new SampleTable(
                "clicks",
                "visitor STRING, member STRING, address STRING, host STRING, url STRING, moment STRING",
                true,
                """
                SELECT if(hash(n // 5, 1) %% 100 > 0, printf('c%%012x', who * 2654435761 %% (1::BIGINT << 48)), NULL), if(who %% 10 < 3, 'u' || who, NULL),
                  printf('10.%%d.%%d.%%d', address >> 16, address >> 8 & 255, address & 255), host,
                  'http://' || host || ['/', '/a/default.html', '/p/1/default.html', '/pack/a.html', '/list/7.htm'][1 + (hash(n, 2) %% 5)::INT],
                  day + to_seconds(hash(n, 3) %% 86400), strftime(day, '%%Y%%m%%d') AS day
                FROM (SELECT range AS n, (hash(n // 5) %% %d)::BIGINT AS who, (hash(n, 4) %% %<d)::INT AS address,
                  if(hash(n, 5) %% 10 < 6, 'www', 'site' || hash(n, 6) %% 8) || '.example.com' AS host,
                  if(n * 20 // %d = 19, DATE '2016-01-01', DATE '2015-09-21' + (n * 20 // %<d)::INT) AS day FROM range(%<d))""".formatted(rows / 3, rows));
    }

    /** Many accounts, 200 entities and six statuses. A tenth as many rows again are in another day. */
    public static SampleTable bills(long rows) {
        return new SampleTable("bills", "account STRING, entity STRING, status INT", true, """
                SELECT if(hash(n, 1) %% 100 > 0, 's' || hash(n) %% %d, NULL), if(hash(n, 2) %% 100 > 0, 'e' || hash(n, 3) %% 200, NULL),
                  if(hash(n, 4) %% 20 > 0, hash(n, 5) %% 6, NULL), if(n < %d, '20200330', '20200329') AS day FROM range(%d) t(n)""".formatted(
                        rows / 3, rows, rows + rows / 10));
    }

    private static SampleTable channels() {
        return new SampleTable(
                "channels",
                "host STRING",
                false,
                "SELECT if(n = 6, 'www', 'site' || n) || '.example.com' FROM range(7) t(n)");
    }

    /** Half of all possible members. */
    private static SampleTable signups(long rows) {
        return new SampleTable("signups", "member STRING, moment STRING", false, """
                SELECT 'u' || n, TIMESTAMP '2015-09-21' + to_seconds(hash(n, 7) %% 1600000)
                FROM range(%d) t(n) WHERE hash(n, 8) %% 2 = 0""".formatted(rows / 3));
    }

    /** Writes the files to a folder named after the table. */
    public void writeUnder(Path parent) {
        Path folder = parent.resolve(name);
        try (DuckSession duck = DuckSession.open(new DuckSession.Limits(OptionalLong.empty(), OptionalInt.of(1)))) {
            Files.createDirectories(folder);
            duck.execute("COPY (%s) TO %s (FORMAT csv, %s%s)"
                    .formatted(
                            rows,
                            Encoding.string((partitioned ? folder : folder.resolve("rows")).toString()),
                            partitioned ? "PARTITION_BY (day), " : "",
                            FORMAT));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The HiveQL that makes a table of those files. */
    public String definitionUnder(Path parent) {
        String create = "CREATE EXTERNAL TABLE " + name + " (" + columns + ")";
        String location = " LOCATION 'file:" + parent.resolve(name) + "';";
        return partitioned
                ? create + " PARTITIONED BY (day STRING)" + location + " MSCK REPAIR TABLE " + name + ";"
                : create + location;
    }
}
