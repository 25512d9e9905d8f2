package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.Target;
import dev.hivetune.engine.Engine;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.Result;
import dev.hivetune.engine.ResultColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LocalEngineTest {
    @TempDir
    Path folder;

    @Test
    void aTestLoadsRowsRunsAScriptAndReadsResults() {
        try (LocalEngine engine = LocalEngine.open(EngineOptions.in(folder).withVariable("least", "2"))) {
            engine.run("CREATE TABLE visits (page STRING, seconds INT, tags ARRAY<BIGINT>) PARTITIONED BY (day DATE)");
            engine.insert(
                    "visits",
                    List.of(
                            List.of("it's", 3, List.of(1, 2), LocalDate.of(2020, 1, 31)),
                            Arrays.asList("it's", "4", null, "2020-02-01"),
                            List.of("cart", 1, List.of(), "2020-02-01")));
            Result result =
                    engine.query("SELECT page, seconds, tags FROM visits WHERE seconds >= ${least} ORDER BY day");
            assertThat(result.columns())
                    .containsExactly(
                            new ResultColumn("page", "string"),
                            new ResultColumn("seconds", "int"),
                            new ResultColumn("tags", "array<bigint>"));
            assertThat(result.rows()).containsExactly(List.of("it's", "3", "[1,2]"), Arrays.asList("it's", "4", null));
            assertThatThrownBy(() ->
                            engine.insert("default.visits", List.of(List.of("a", "many", List.of(), "2020-01-01"))))
                    .hasMessageContaining("row 1: many is not a value of type int");
        }
    }

    @Test
    void tablesOutlastASessionAndTemporaryOnesDoNot() {
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run(
                    "CREATE DATABASE d; USE d; CREATE TABLE kept AS SELECT 1 AS a; CREATE TEMPORARY TABLE brief AS SELECT * FROM kept");
            try (Engine second = LocalEngine.open(folder)) {
                assertThatThrownBy(() -> second.run("SHOW TABLES"))
                        .hasMessageContaining("another engine in this process");
            }
        }
        try (Engine engine = LocalEngine.open(folder)) {
            assertThat(engine.query("SHOW TABLES IN d").lines()).containsExactly("kept");
            assertThat(engine.query("SELECT * FROM d.kept").lines()).containsExactly("1");
            assertThatThrownBy(() -> engine.run("DROP DATABASE d")).hasMessageContaining("is not empty");
            engine.run("DROP DATABASE d CASCADE");
        }
        assertThat(folder.resolve("d.db")).doesNotExist();
    }

    @Test
    void aTemporaryTableKeepsWhatTextWouldDamage() throws IOException {
        Path file = Files.writeString(folder.resolve("rows"), "back\\slash\n");
        try (Engine engine = LocalEngine.open(folder.resolve("w"))) {
            engine.run("CREATE TEMPORARY TABLE t AS SELECT explode(array('a\\nb', 'a\\001b', '\\\\N')) AS s");
            engine.run("LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE t");
            assertThat(engine.query("SELECT * FROM t").lines())
                    .containsExactlyInAnyOrder("a\nb", "a\1b", "\\N", "back\\slash");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"tr-TR", "ar-EG", "de-DE"})
    void theMachinesLocaleChangesNothing(String tag) {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag(tag));
        try {
            try (Engine engine = LocalEngine.open(folder)) {
                assertThat(engine.query("""
                        CREATE TABLE ITEMS AS SELECT 'é i' AS TITLE;
                        SELECT upper(title), format_number(1234.5, 1), printf('%.1f', 1.5D), date_format('2021-01-03', 'MMMM w')
                        FROM items""").lines()).containsExactly("É I\t1,234.5\t1.5\tJanuary 2");
            }
            assertThat(folder.resolve("items/000000_0")).exists();
            assertThat(Locale.getDefault().toLanguageTag()).isEqualTo(tag);
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void aFunctionOfOneStatementIsNotThatOfTheNext() {
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run("CREATE TABLE t AS SELECT 'abc' AS s");
            assertThat(
                            engine.run(
                                    "SELECT translate(s, 'a', 'x') FROM t; SELECT translate(s, 'b', 'y'), translate(s, 'c', 'z') FROM t"))
                    .flatMap(Result::lines)
                    .containsExactly("xbc", "ayc\tabz");
        }
    }

    @Test
    void aCheckJudgesTheVeryRowsThatAreWritten() {
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run("CREATE TABLE t (a DOUBLE CHECK (a < 0.5)) PARTITIONED BY (p INT); INSERT INTO t VALUES (0, 1)");
            for (int i = 0; i < 25; i++) {
                try {
                    engine.run("INSERT INTO t SELECT rand(), 2");
                } catch (EngineException refused) {
                    assertThat(refused).hasMessageContaining("breaks the constraint");
                }
            }

            assertThat(engine.query("SELECT max(a) < 0.5 FROM t").lines()).containsExactly("true");
        }
    }

    @Test
    void onlyAskingLeavesNothingBehind() {
        try (Engine engine = LocalEngine.open(folder.resolve("w"))) {
            assertThat(engine.query("SHOW TABLES; SELECT 1").lines()).containsExactly("1");
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aSortLargerThanMemorySpillsThoughThereIsNoWarehouseYet() {
        String sort = """
        SELECT max(place) FROM (SELECT row_number() OVER (ORDER BY concat(b.pos, '-', a.pos, '${pad}')) AS place
        FROM (SELECT posexplode(split(space(999), ' '))) a, (SELECT posexplode(split(space(999), ' '))) b) ranked""";
        try (Engine engine =
                LocalEngine.open(EngineOptions.in(folder).withMemory(200 << 20).withVariable("pad", "x".repeat(200)))) {
            assertThat(engine.query(sort).lines()).containsExactly("1000000");
            assertThat(engine.query("CREATE TABLE t AS SELECT 1; SELECT * FROM t")
                            .lines())
                    .containsExactly("1");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT '${long}', missing FROM (SELECT 1 a) t | 1:19: | missing
            SELECT 1, ${long} x y                  | 1:21: | y
            SELECT '${unset}'                      | 1:9:  | ${unset} has no value
            SELECT ${two}                          | 1:8:  | cannot end one statement
            SELECT ${self}                         | 1:1:  | levels deep
            SELECT 1; dfs -rm -r /*                | 1:11: | cannot run this dfs -rm statement
            !rm x                                  | 1:1:  | no shell commands
            DELETE FROM t                          | 1:1:  | cannot run this DELETE FROM statement
            ADD JAR /no/such.jar                   | 1:1:  | no such file
            USE nowhere                            | 1:5:  | there is no database nowhere
            """)
    void anErrorPointsIntoTheScriptAsWritten(String script, String position, String message) {
        Settings settings = new Settings(
                Target.HIVE4, Map.of(), Map.of("long", "1234567890123", "two", "1; SELECT 2", "self", "${self}"));
        try (Engine engine = LocalEngine.open(EngineOptions.in(folder).withSettings(settings))) {
            assertThatThrownBy(() -> engine.run(script))
                    .isInstanceOf(EngineException.class)
                    .hasMessageStartingWith("<script>:" + position)
                    .hasMessageContaining(message);
        }
    }

    @Test
    void loadCopiesLocalFilesAndMovesOthers() throws IOException {
        Path local = Files.writeString(folder.resolve("rows.txt"), "1,a\n2,b\n");
        Path inside = Files.copy(
                local, Files.createDirectories(folder.resolve("w/incoming")).resolve("rows.txt"));
        try (Engine engine =
                LocalEngine.open(EngineOptions.in(folder.resolve("w")).withVariable("file", local.toString()))) {
            engine.run("""
                    CREATE TABLE t (n INT) PARTITIONED BY (k STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
                    LOAD DATA LOCAL INPATH '${file}' INTO TABLE t PARTITION (k = 'x');
                    LOAD DATA INPATH '/incoming' INTO TABLE t PARTITION (k = 'x');
                    LOAD DATA LOCAL INPATH '${file}' INTO TABLE t;
                    CREATE TABLE o (n INT) STORED AS ORC""");
            assertThat(engine.query("SELECT k, sum(n) FROM t GROUP BY k").lines())
                    .containsExactlyInAnyOrder("x\t6", "a\t1", "b\t2");
            assertThatThrownBy(() -> engine.run("LOAD DATA LOCAL INPATH '${file}' INTO TABLE o"))
                    .hasMessageContaining("is stored as ORC");
            assertThatThrownBy(() -> engine.run("LOAD DATA INPATH '/incoming' OVERWRITE INTO TABLE o"))
                    .hasMessageContaining("no file matches");
        }
        assertThat(local).exists();
        assertThat(inside).doesNotExist();
    }

    @Test
    void repairFollowsTheFolders() throws IOException {
        for (String name : List.of("a=1/b=x%2Fy", "a=02/b=z", "_temporary/b=z")) {
            Files.writeString(
                    Files.createDirectories(folder.resolve("data").resolve(name))
                            .resolve("rows"),
                    "7\n");
        }
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run(
                    "CREATE EXTERNAL TABLE t (v INT) PARTITIONED BY (a INT, b STRING) LOCATION '/data'; MSCK REPAIR TABLE t");
            assertThat(engine.query("SELECT * FROM t").lines()).containsExactly("7\t1\tx/y", "7\t2\tz");
            Files.move(folder.resolve("data/a=1"), folder.resolve("data/a=3"));
            assertThat(engine.query("MSCK REPAIR TABLE t SYNC PARTITIONS; SHOW PARTITIONS t")
                            .lines())
                    .containsExactly("a=2/b=z", "a=3/b=x%2Fy");
            Files.createDirectory(folder.resolve("data/backup"));
            assertThatThrownBy(() -> engine.run("MSCK REPAIR TABLE t"))
                    .hasMessageContaining("backup is not a folder named a=VALUE");
        }
    }

    @Test
    void showCreateTableMakesTheSameTableAgain() {
        try (Engine engine = LocalEngine.open(folder)) {
            engine.run("""
                    CREATE EXTERNAL TABLE t (a INT NOT NULL COMMENT 'it\\'s', s STRUCT<`from`:MAP<STRING,INT>>) COMMENT 'c'
                    PARTITIONED BY (d STRING) CLUSTERED BY (a) SORTED BY (a DESC) INTO 2 BUCKETS
                    ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' ESCAPED BY '\\\\' TBLPROPERTIES ('k' = 'v')""");
            Result before = engine.query("DESCRIBE FORMATTED t");
            String statement =
                    String.join("\n", engine.query("SHOW CREATE TABLE t").lines());
            assertThat(engine.query("DROP TABLE t; " + statement + "; DESCRIBE FORMATTED t"))
                    .isEqualTo(before);
        }
    }

    @Test
    void aUsersFunctionComesFromItsJar() throws IOException {
        Path source = Files.writeString(folder.resolve("Shout.java"), """
                public class Shout extends org.apache.hadoop.hive.ql.exec.UDF {
                    public String evaluate(String text) { return text + "!"; }
                }""");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, OutputStream.nullOutputStream(), "-proc:none", source.toString()))
                .isZero();
        Path jar = folder.resolve("my functions.jar");
        try (JarOutputStream output = new JarOutputStream(Files.newOutputStream(jar))) {
            output.putNextEntry(new JarEntry("Shout.class"));
            Files.copy(folder.resolve("Shout.class"), output);
        }
        try (Engine engine = LocalEngine.open(folder.resolve("w"))) {
            assertThatThrownBy(() -> engine.run("CREATE TEMPORARY FUNCTION shout AS 'Shout'"))
                    .hasMessageContaining("ADD JAR first");
            engine.run("ADD JAR '" + jar
                    + "'; CREATE TEMPORARY FUNCTION shout AS 'Shout'; CREATE FUNCTION yell AS 'Shout' USING JAR '" + jar
                    + "'");
            assertThat(engine.query("SELECT shout('a')").lines()).containsExactly("a!");
        }
        try (Engine engine = LocalEngine.open(folder.resolve("w"))) {
            assertThat(engine.query("SELECT yell('a'), default.yell('b')").lines())
                    .containsExactly("a!\tb!");
            assertThatThrownBy(() -> engine.run("SELECT shout('a')")).hasMessageContaining("shout");
        }
    }
}
