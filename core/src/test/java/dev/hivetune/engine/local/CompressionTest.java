package dev.hivetune.engine.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivetune.engine.Engine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompressionTest {
    /** {@code echo 7 | zstd}. */
    private static final byte[] ZSTD = HexFormat.of().parseHex("28b52ffd0458110000370a714aac0c");

    @TempDir
    Path warehouse;

    @ParameterizedTest
    @CsvSource({"Lz4Codec, TEXTFILE, .lz4", "Lz4Codec, SEQUENCEFILE, ''", "ZStandardCodec, TEXTFILE, .zst"})
    void whatIsWrittenReadsBack(String codec, String format, String suffix) {
        try (Engine engine = LocalEngine.open(warehouse)) {
            assertThat(engine.query("""
                            SET hive.exec.compress.output=true;
                            SET mapreduce.output.fileoutputformat.compress.codec=org.apache.hadoop.io.compress.%s;
                            CREATE TABLE t STORED AS %s AS SELECT posexplode(split(space(99999), ' '));
                            SELECT count(*), max(pos) FROM t""".formatted(codec, format)).lines()).containsExactly("100000\t99999");
        }
        assertThat(warehouse.resolve("t/000000_0" + suffix)).exists();
    }

    @Test
    void aFileOfTheZstdCommandIsReadUnlessItIsCutShort() throws IOException {
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run("CREATE TABLE t (a INT)");
            Files.write(warehouse.resolve("t/rows.zst"), ZSTD);
            assertThat(engine.query("SELECT * FROM t").lines()).containsExactly("7");
            Files.write(warehouse.resolve("t/rows.zst"), Arrays.copyOf(ZSTD, 10));
            assertThatThrownBy(() -> engine.run("SELECT * FROM t")).hasMessageContaining("cannot read");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "rows.xz, fd377a585a000004, with xz",
        "rows.lz4, 04224d186440a702, with the lz4 command",
        "rows, 28b52ffd0458, ends in .zst",
        "rows.txt, 1f8b08000000, ends in .gz"
    })
    void whatHiveWouldReadAsGarbageIsRefused(String name, String start, String message) throws IOException {
        try (Engine engine = LocalEngine.open(warehouse)) {
            engine.run("CREATE TABLE t (a INT)");
            Files.write(warehouse.resolve("t").resolve(name), HexFormat.of().parseHex(start));
            assertThatThrownBy(() -> engine.run("SELECT count(*) FROM t")).hasMessageContaining(message);
        }
    }
}
