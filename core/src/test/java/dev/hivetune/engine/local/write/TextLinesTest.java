package dev.hivetune.engine.local.write;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.engine.local.LocalEngine;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the lines that DuckDB puts together with the SerDe's, which the engine uses for a table with a constraint. */
class TextLinesTest {
    private static final String COLUMNS = """
            s STRING, v VARCHAR(4), c CHAR(4), b BOOLEAN, n BIGINT, d DOUBLE, x DECIMAL(3,3), t TIMESTAMP, raw BINARY,
            a ARRAY<STRING>, m MAP<STRING,ARRAY<DOUBLE>>""";

    private static final List<String> PIECES =
            List.of("", "a", " ", ",", "|", "^", "]", "\\", "\\N", "\n", "\r", "\0", "\1", "\2", "\5", "'", "北", "😀");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'field.delim'='\\001'",
                "'field.delim'=',', 'serialization.null.format'='', 'collection.delim'='|'",
                "'escape.delim'='\\\\', 'serialization.escape.crlf'='true'",
                "'field.delim'=']', 'escape.delim'='^', 'mapkey.delim'=' '"
            })
    void bothWriteTheSameBytes(String properties) {
        Random random = new Random(properties.hashCode());
        List<List<Object>> rows = Stream.generate(() -> row(random)).limit(150).toList();
        try (LocalEngine engine = LocalEngine.open(folder)) {
            engine.run("CREATE TABLE quick (" + COLUMNS + ") TBLPROPERTIES (" + properties + ")");
            engine.run("CREATE TABLE by_serde (" + COLUMNS + ", CHECK (true)) TBLPROPERTIES (" + properties + ")");
            engine.insert("quick", rows);
            engine.insert("by_serde", rows);
        }
        assertThat(folder.resolve("quick/000000_0"))
                .isNotEmptyFile()
                .hasSameBinaryContentAs(folder.resolve("by_serde/000000_0"));
    }

    private static List<Object> row(Random random) {
        Supplier<String> text =
                () -> random.ints(3, 0, PIECES.size()).mapToObj(PIECES::get).collect(joining());
        double number = random.nextGaussian() * Math.pow(10, random.nextInt(30) - 15);
        Stream<Object> values = Stream.of(
                text.get(),
                text.get(),
                text.get(),
                random.nextBoolean(),
                random.nextLong() >> random.nextInt(64),
                number,
                "0." + random.nextInt(100),
                "2020-01-31 01:02:03." + random.nextInt(20),
                text.get(),
                Arrays.asList(text.get(), null),
                Map.of(text.get(), List.of(number)));
        return values.map(value -> random.nextInt(8) == 0 ? null : value).toList();
    }
}
