package dev.hivetune.engine.local.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.local.LocalEngine;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetScanTest {
    private static final String COLUMNS = "b, t, n, f, d, small, large, s";

    /** A date among the columns sends the same file through Hive's reader. */
    @Test
    void duckDbReadsWhatHiveReads(@TempDir Path folder) {
        Random random = new Random(3);
        try (LocalEngine engine = LocalEngine.open(folder)) {
            engine.run("""
                    CREATE TABLE t (b BOOLEAN, t TINYINT, n BIGINT, f FLOAT, d DOUBLE, small DECIMAL(4,2), large DECIMAL(38,10),
                      s STRING, day DATE) PARTITIONED BY (p INT) STORED AS PARQUET""");
            engine.insert("t", Stream.generate(() -> row(random)).limit(400).toList());
            for (String filter : List.of("true", "d > 0", "s > 'z'", "large < 0")) {
                String natively = "SELECT p, " + COLUMNS + " FROM t WHERE " + filter;
                String byHive = natively + " AND day IS NULL";
                assertThat(engine.query("EXPLAIN " + natively).lines()).anyMatch(line -> line.contains("read_parquet"));
                assertThat(engine.query("EXPLAIN " + byHive).lines()).noneMatch(line -> line.contains("read_parquet"));
                assertThat(engine.query(natively).lines())
                        .isNotEmpty()
                        .containsExactlyInAnyOrderElementsOf(
                                engine.query(byHive).lines());
            }
        }
    }

    private static List<Object> row(Random random) {
        List<Double> special = List.of(Double.NaN, -0.0, Double.NEGATIVE_INFINITY, -random.nextDouble());
        Stream<Object> values = Stream.of(
                random.nextBoolean(),
                (byte) random.nextInt(),
                random.nextLong(),
                Float.intBitsToFloat(random.nextInt()),
                special.get(random.nextInt(special.size())),
                BigDecimal.valueOf(random.nextInt(19999) - 9999, 2),
                new BigDecimal(new BigInteger(120, random).subtract(BigInteger.ONE.shiftLeft(119)), 10),
                List.of("", "a", "北", "😀\0").get(random.nextInt(4)));
        return Stream.concat(
                        values.map(value -> random.nextInt(8) == 0 ? null : value), Stream.of(null, random.nextInt(3)))
                .toList();
    }
}
