package dev.hivetune.testing;

import static dev.hivetune.testing.LargeQuery.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Work on large scripts, tables and files, in an empty warehouse. Each checks what it has done. */
public enum LargeLoad {
    /** In kilobytes. */
    ONE_INSERT(20_000) {
        @Override
        public void run(Engine engine, Path warehouse, int size) {
            int rows = size * 1000 / 50;
            engine.run("CREATE TABLE v (id BIGINT, name STRING, price DOUBLE, day DATE)");
            engine.run("INSERT INTO v VALUES " + each(rows, "(#, 'name of #', -1.5, '2020-01-31')", ",\n"));
            expect(engine, "SELECT count(DISTINCT id), min(price), max(day) FROM v", rows + "\t-1.5\t2020-01-31");
        }
    },
    /** In kilobytes. */
    MANY_STATEMENTS(20_000) {
        @Override
        public void run(Engine engine, Path warehouse, int size) {
            int inserts = size / 4;
            engine.run(LargeQuery.TABLE + "; " + LargeQuery.ROWS + "; CREATE TABLE v (n INT, s STRING)");
            engine.run(each(
                    inserts,
                    "INSERT INTO v SELECT #, soundex(concat(s, '#')) FROM t WHERE k = 1 AND s NOT IN ("
                            + each(235, "'some value #'", ",") + ")",
                    ";\n"));
            expect(engine, "SELECT count(DISTINCT n) FROM v", Integer.toString(inserts));
        }
    },
    PARTITIONS_ONE_BY_ONE(10_000) {
        @Override
        public void run(Engine engine, Path warehouse, int size) {
            engine.run(PARTITIONED + "; " + each(size, "ALTER TABLE p ADD PARTITION (year = 2020, n = #)", ";\n"));
            assertThat(engine.query("SHOW PARTITIONS p").rows()).hasSize(size);
        }
    },
    PARTITIONS_ADDED_AND_DROPPED(10_000) {
        @Override
        public void run(Engine engine, Path warehouse, int size) {
            engine.run(PARTITIONED + "; ALTER TABLE p ADD " + each(size, "PARTITION (year = 2020, n = #)", " "));
            assertThat(engine.query("SHOW PARTITIONS p").rows()).hasSize(size);
            engine.run("ALTER TABLE p DROP " + each(size, "PARTITION (year = 2020, n = #)", ", "));
            assertThat(warehouse.resolve("p")).isEmptyDirectory();
        }
    },
    PARTITIONS_WRITTEN_REPAIRED_AND_READ(10_000) {
        @Override
        public void run(Engine engine, Path warehouse, int size) {
            engine.run(PARTITIONED + "; SET hive.exec.max.dynamic.partitions=" + size
                    + "; SET hive.exec.max.dynamic.partitions.pernode=" + size);
            engine.run("INSERT INTO p SELECT pos, 2020, pos FROM (SELECT posexplode(split(space(" + (size - 1)
                    + "), ' '))) numbers");
            engine.run("CREATE EXTERNAL TABLE q LIKE p LOCATION '/user/hive/warehouse/p'; MSCK REPAIR TABLE q");
            expect(engine, "SELECT count(*) FROM q WHERE v = n", Integer.toString(size));
        }
    },
    /** In kilobytes. */
    LONG_LINES(16 << 10) {
        @Override
        public void run(Engine engine, Path warehouse, int size) throws IOException {
            Files.writeString(
                    Files.createDirectories(warehouse.resolve("lines")).resolve("rows"),
                    ("x".repeat(size << 10) + "\n").repeat(2));
            engine.run("CREATE TABLE lines (s STRING); CREATE TABLE copy AS SELECT upper(s) AS s FROM lines");
            expect(engine, "SELECT sum(length(s)) FROM copy", Integer.toString(size << 11));
        }
    };

    private static final String PARTITIONED = "CREATE TABLE p (v INT) PARTITIONED BY (year INT, n INT)";

    private final int limit;

    LargeLoad(int limit) {
        this.limit = limit;
    }

    /** The size that the docs promise. */
    public int limit() {
        return limit;
    }

    public abstract void run(Engine engine, Path warehouse, int size) throws IOException;

    private static void expect(Engine engine, String query, String row) {
        assertThat(engine.query(query).lines()).containsExactly(row);
    }
}
