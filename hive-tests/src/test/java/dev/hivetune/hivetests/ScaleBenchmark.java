package dev.hivetune.hivetests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hivetune.testing.LargeScript;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Processor time and memory of {@code check} under {@code -Xmx1g}, on each large script and on a tenth of it. {@code -Dshapes=REGEX} narrows them. */
class ScaleBenchmark {
    private static final String HEAP = "-Xmx1g";
    private static final String SHAPES = System.getProperty("shapes", ".*");

    /** Ten times the input may take this many times as long: a square law would take a hundred. */
    private static final double MOST_GROWTH = 15;

    @TempDir
    static Path folder;

    private static Launch empty;

    @BeforeAll
    static void measureStartUp() throws Exception {
        check("");
        empty = check("");
        System.out.printf("empty script: %.2f s, %d MB%n", empty.processorSeconds(), empty.peakMegabytes());
    }

    static Stream<LargeScript> shapes() {
        return Stream.of(LargeScript.values()).filter(shape -> shape.name().matches(SHAPES));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void timeAndMemoryGrowInStepWithTheInput(LargeScript shape) throws Exception {
        compare(shape.name(), shape.size(), shape::text, shape == LargeScript.SYNTAX_ERRORS);
    }

    /** The middle is repeated up to 20 MB, with its number for {@code #}. {@code ⏎} is a line end. */
    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '§', textBlock = """
            SHELL_WORDS | : | echo a b $c d# e⏎x=1; cp a b | hive -e "select 1"
            SHELL_FUNCTION | main() { | echo step # of $n⏎cp a/$day b | hive -e "select 1"; }; main
            SHELL_CALLS | : | hive -e "QUERY" | :
            SHELL_JOBS | : | q#="QUERY"⏎echo "start #" >>$log⏎hive -e "$q#"⏎if [ $? -ne 0 ]; then exit 1; fi | :
            SHELL_TEXT | sql=" | QUERY | "; hive -e "$sql"
            """)
    void soTheyDoWithAShellScript(String shape, String start, String middle, String end) throws Exception {
        assumeTrue(shape.matches(SHAPES));
        String query = "select \\`order\\`, a, b from $db.t where day = '$day' and id = #;";
        String part = middle.replace("QUERY", query).replace('⏎', '\n') + "\n";
        compare(
                shape,
                20_000_000 / part.replace("#", "100000").length(),
                size -> IntStream.range(0, size)
                        .mapToObj(i -> part.replace("#", String.valueOf(i)))
                        .collect(joining("", "#!/bin/bash\n" + start + "\n", end + "\n")),
                false);
    }

    private static void compare(String shape, int size, IntFunction<String> text, boolean isRefused) throws Exception {
        Launch tenth = check(text.apply(size / 10));
        Launch whole = check(text.apply(size));
        System.out.printf(
                "| %s | %,d | %.1f MB | %.1f s, %d MB | %.1f s, %d MB |%n",
                shape,
                size,
                (double) Files.size(script()) / (1 << 20),
                tenth.processorSeconds(),
                tenth.peakMegabytes(),
                whole.processorSeconds(),
                whole.peakMegabytes());
        assertThat(whole.errors()).matches("(No|[\\d,]+) findings?\\.\\s*");
        assertThat(whole.exitCode() == 2).as("refused").isEqualTo(isRefused);
        assertThat(whole.processorSeconds() - empty.processorSeconds())
                .isLessThanOrEqualTo(MOST_GROWTH
                        * Math.max(tenth.processorSeconds() - empty.processorSeconds(), empty.processorSeconds() / 2));
    }

    @Test
    void pastTheLimitsTheRefusalIsQuick() throws Exception {
        try (RandomAccessFile gigabyte = new RandomAccessFile(script().toFile(), "rw")) {
            gigabyte.setLength(1L << 30);
        }
        refused("a gigabyte", Launch.of(folder, HEAP, "check", script().toString()), "larger than the 64 MB");
        refused("endless input", Launch.of(folder, HEAP, "check", "/dev/zero"), "larger than the 64 MB");
        refused("too many tokens", check("select " + "1,".repeat(30_000_000)), "more than 10,000,000");
        refused("too deep", check("select " + "(".repeat(5_000_000)), "more than 500");
    }

    private static void refused(String input, Launch launch, String message) {
        System.out.printf("%s: %.1f s, %d MB%n", input, launch.processorSeconds(), launch.peakMegabytes());
        assertThat(launch.exitCode()).isEqualTo(2);
        assertThat(launch.errors() + launch.lines()).contains(message);
    }

    private static Launch check(String text) throws Exception {
        return Launch.of(
                folder,
                HEAP,
                "check",
                "--target",
                "hive2",
                Files.writeString(script(), text).toString());
    }

    private static Path script() {
        return folder.resolve("large.hql");
    }
}
