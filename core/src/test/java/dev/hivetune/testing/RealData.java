package dev.hivetune.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.Result;
import dev.hivetune.sandbox.Budget;
import dev.hivetune.sandbox.Protection;
import dev.hivetune.sandbox.Run;
import dev.hivetune.sandbox.Sandbox;
import dev.hivetune.sandbox.Skipped;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.parse.ScriptParser;
import dev.hivetune.verify.real.Agreement;
import dev.hivetune.verify.real.RowComparison;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tables, and scripts over them, that the sandbox and the comparison must get right on every engine. */
public final class RealData {
    public static final String TABLES = """
            CREATE TABLE visits (page STRING, visitor STRING, seconds INT, day STRING) STORED AS ORC;
            INSERT INTO visits SELECT stack(4, 'home', 'ann', 3, '1', 'home', 'bob', 4, '2',
                'cart', 'ann', CAST(NULL AS int), '2', 'a\\nb\\001', '\\\\N', 5, CAST(NULL AS string));
            CREATE TABLE pages (page STRING, visitors BIGINT) STORED AS ORC;
            INSERT INTO pages VALUES ('old', 42);
            CREATE TABLE daily (page STRING, seconds INT) PARTITIONED BY (day STRING) STORED AS ORC;
            SET hive.exec.dynamic.partition.mode=nonstrict;
            INSERT INTO daily PARTITION (day) VALUES ('old', 1, '1'), ('old', 9, '9');
            CREATE VIEW busy AS SELECT page
            \tFROM pages WHERE visitors > 1;
            """;

    /** Two queries, and whether they have the same rows. */
    public record Rows(String title, String first, String second, boolean same) {
        @Override
        public String toString() {
            return title;
        }
    }

    public static final List<Rows> PAIRS = List.of(
            new Rows("order", "SELECT explode(array(1, 2, 2))", "SELECT explode(array(2, 1, 2))", true),
            new Rows("duplicates", "SELECT explode(array(1, 1, 2, 2))", "SELECT explode(array(3, 3, 2, 2))", false),
            new Rows("counts", "SELECT explode(array(1, 1, 2))", "SELECT explode(array(1, 2, 2))", false),
            new Rows("NULL and its name", "SELECT CAST(NULL AS string)", "SELECT 'null'", false),
            new Rows("NULL and nothing", "SELECT CAST(NULL AS string)", "SELECT ''", false),
            new Rows("NULL and its mark", "SELECT CAST(NULL AS string)", "SELECT '\\\\N'", false),
            new Rows("a bare NULL", "SELECT NULL, 1 AS n, 2 AS n", "SELECT CAST(NULL AS int), 1, 2", true),
            new Rows("column borders", "SELECT 'a,', 'b'", "SELECT 'a', ',b'", false),
            new Rows("digits across columns", "SELECT 1, 23", "SELECT 12, 3", false),
            new Rows(
                    "columns swapped between rows",
                    "SELECT stack(2, 1, 1, 2, 2)",
                    "SELECT stack(2, 1, 2, 2, 1)",
                    false),
            new Rows("line breaks", "SELECT 'a\\nb'", "SELECT 'a\\nc'", false),
            new Rows(
                    "rounding",
                    "SELECT 0.1D + 0.2D, CAST('NaN' AS double)",
                    "SELECT 0.3D, CAST('NaN' AS double)",
                    true),
            new Rows(
                    "rounding at a border",
                    "SELECT 0.9999999999999999D, 0.5D",
                    "SELECT 1D, 0.49999999999999994D",
                    true),
            new Rows("rounding around zero", "SELECT 0.1D + 0.2D - 0.3D", "SELECT 0D", true),
            new Rows(
                    "rounding that changes the sort",
                    "SELECT stack(2, 0.3D, 7D, 0.30000000000000004D, 5D)",
                    "SELECT stack(2, 0.30000000000000004D, 7D, 0.3D, 5D)",
                    true),
            new Rows(
                    "a small double beside a huge",
                    "SELECT stack(2, 1e30D, 1.0001D)",
                    "SELECT stack(2, 1e30D, 1D)",
                    false),
            new Rows("NaN and zero", "SELECT CAST('NaN' AS double)", "SELECT 0D", false),
            new Rows("NULL and zero", "SELECT CAST(NULL AS double)", "SELECT 0D", false),
            new Rows(
                    "decimals",
                    "SELECT CAST(1.0000000000001 AS decimal(20,15))",
                    "SELECT CAST(1 AS decimal(20,15))",
                    false),
            new Rows("order in an array", "SELECT array(1, 2)", "SELECT array(2, 1)", false),
            new Rows("strings of one hash", "SELECT array('Aa')", "SELECT array('BB')", false),
            new Rows("NULL in an array", "SELECT array(CAST(NULL AS int))", "SELECT array(0)", false),
            new Rows(
                    "elements swapped between rows",
                    "SELECT explode(array(array(1, 2), array(3, 4)))",
                    "SELECT explode(array(array(1, 4), array(3, 2)))",
                    false),
            new Rows("order in a map", "SELECT map('a', 1, 'b', 2)", "SELECT map('b', 2, 'a', 1)", true),
            new Rows("keys and values", "SELECT map('a', 'b')", "SELECT map('b', 'a')", false),
            new Rows(
                    "rounding deep inside",
                    "SELECT named_struct('from', map('k', array(0.1D + 0.2D)))",
                    "SELECT named_struct('from', map('k', array(0.3D)))",
                    true),
            new Rows(
                    "a difference deep inside",
                    "SELECT named_struct('from', map('k', array(0.4D)))",
                    "SELECT named_struct('from', map('k', array(0.3D)))",
                    false));

    /** Each kind of write, and queries that read what it wrote. The scripts can run one after another. */
    public static final List<String> WRITES = List.of("""
            INSERT OVERWRITE TABLE pages SELECT page, count(DISTINCT visitor) FROM visits GROUP BY page;
            INSERT INTO pages (visitors) VALUES (7);
            SELECT pages.page, visitors FROM pages""", """
            SET hivevar:day=1;
            SET hive.exec.dynamic.partition.mode=nonstrict;
            FROM visits
            INSERT OVERWRITE TABLE daily PARTITION (day = '${day}') SELECT page, seconds WHERE day = '${day}'
            INSERT INTO pages SELECT visitor, seconds;
            WITH late AS (SELECT * FROM visits WHERE day IS NULL OR day = '2')
            INSERT OVERWRITE TABLE daily PARTITION (day) SELECT page, seconds, day FROM late;
            SELECT * FROM daily;
            FROM pages p SELECT count(*), max(p.page)""", """
            CREATE TABLE fresh STORED AS ORC AS SELECT page, visitor, array(1, seconds) AS times FROM visits;
            DROP TABLE pages;
            ALTER TABLE fresh RENAME TO pages;
            CREATE VIEW named AS SELECT visitor, times FROM pages WHERE visitor <> 'bob';
            WITH pages AS (SELECT 1 AS n) SELECT * FROM named ORDER BY visitor LIMIT 9""", """
            CREATE TEMPORARY TABLE visits (page STRING);
            SELECT count(*) FROM visits;
            DROP TABLE visits;
            ALTER TABLE daily DROP PARTITION (day = '9');
            INSERT INTO daily PARTITION (day = '1') SELECT page, 0 FROM visits WHERE seconds = 3;
            SELECT day, count(*) FROM daily WHERE day IN ('1', '9') GROUP BY day;
            TRUNCATE TABLE daily;
            SELECT count(*) FROM daily""");

    private RealData() {}

    public static Protection protection() {
        return new Protection(Settings.of(Target.HIVE4), false, Budget.of(Budget.ENDLESS, () -> false));
    }

    public static Run run(Sandbox sandbox, String script) {
        Source source = new Source("job.hql", script);
        return sandbox.run(sandbox.start(), source, ScriptParser.split(source), Budget.ENDLESS);
    }

    /** The sorted rows of each query in a run that skipped nothing. */
    public static List<List<String>> answers(Sandbox sandbox, Run run) {
        assertThat(run.skipped()).extracting(Skipped::reason).isEmpty();
        return sorted(run.outputs().stream()
                .filter(output -> output.target().isEmpty())
                .map(output ->
                        sandbox.query(run.after(), output.rows().orElseThrow().query()))
                .toList());
    }

    public static List<List<String>> sorted(List<Result> results) {
        return results.stream()
                .map(result -> result.lines().stream().sorted().toList())
                .toList();
    }

    public static Agreement compare(Sandbox sandbox, Rows pair) {
        Run run = run(sandbox, pair.first() + ";" + pair.second());
        assertThat(run.skipped()).extracting(Skipped::reason).isEmpty();
        return new RowComparison(sandbox, run.after())
                .compare(
                        run.outputs().get(0).rows().orElseThrow(),
                        run.outputs().get(1).rows().orElseThrow());
    }

    /** The bytes of each file below a folder. Nothing stands for a folder, or for the lock that a reader must not open. */
    public static Map<String, String> files(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            Map<String, String> files = new TreeMap<>();
            for (Path path : paths.toList()) {
                boolean holdsData = Files.isRegularFile(path) && !path.endsWith("lock");
                files.put(
                        folder.relativize(path).toString(),
                        holdsData ? HexFormat.of().formatHex(Files.readAllBytes(path)) : "");
            }
            return files;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
