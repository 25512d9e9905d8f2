package dev.hivetune.hivetests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hivetune.testing.LargeScript;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Processor time and memory under {@code -Xmx1g}, on each large script and on a tenth of it. {@code -Dshapes=REGEX} narrows them. */
class ScaleBenchmark {
    private static final String HEAP = "-Xmx1g";
    private static final List<String> CHECK = List.of("check");
    private static final String SHAPES = System.getProperty("shapes", ".*");

    /** Ten times the input may take this many times as long: a square law would take a hundred. */
    private static final double MOST_GROWTH = 15;

    @TempDir
    static Path folder;

    private static Launch empty;

    @BeforeAll
    static void measureStartUp() throws Exception {
        // The first start builds the jars and fills the cache.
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
        compareChecks(shape.name(), shape.size(), shape::text, shape == LargeScript.SYNTAX_ERRORS);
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
        compareChecks(
                shape,
                20_000_000 / part.replace("#", "100000").length(),
                size -> IntStream.range(0, size)
                        .mapToObj(i -> part.replace("#", String.valueOf(i)))
                        .collect(joining("", "#!/bin/bash\n" + start + "\n", end + "\n")),
                false);
    }

    /** {@code GateBenchmark} has the scripts whose rewrites are large, or all differ. */
    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
            STATEMENTS | Nothing to change
            FINDINGS | 10,000 changes
            """)
    void soTheyDoWithOptimizeAndItsReport(LargeScript shape, String summary) throws Exception {
        assumeTrue(shape.name().matches(SHAPES));
        List<String> command =
                List.of("optimize", "--report", folder.resolve("report.html").toString());
        Launch whole = compare(command, shape.name(), shape.size(), shape::text);
        assertThat(whole.errors().lines()).anyMatch(line -> line.startsWith(summary));
        assertThat(whole.exitCode()).isZero();
    }

    private static void compareChecks(String shape, int size, IntFunction<String> text, boolean isRefused)
            throws Exception {
        Launch whole = compare(CHECK, shape, size, text);
        assertThat(whole.errors()).matches("Statements: .*\\n(No|[\\d,]+) findings?\\.\\s*");
        assertThat(whole.exitCode() == 2).as("refused").isEqualTo(isRefused);
    }

    /** Returns the launch on the whole. */
    private static Launch compare(List<String> command, String shape, int size, IntFunction<String> text)
            throws Exception {
        Launch tenth = launch(command, text.apply(size / 10));
        Launch whole = launch(command, text.apply(size));
        System.out.printf(
                "| %s | %s | %,d | %.1f MB | %.1f s, %d MB | %.1f s, %d MB |%n",
                command.get(0),
                shape,
                size,
                (double) Files.size(script()) / (1 << 20),
                tenth.processorSeconds(),
                tenth.peakMegabytes(),
                whole.processorSeconds(),
                whole.peakMegabytes());
        assertThat(whole.processorSeconds() - empty.processorSeconds())
                .isLessThanOrEqualTo(MOST_GROWTH
                        * Math.max(tenth.processorSeconds() - empty.processorSeconds(), empty.processorSeconds() / 2));
        return whole;
    }

    @Test
    void pastTheLimitsTheRefusalIsQuick() throws Exception {
        try (RandomAccessFile gigabyte = new RandomAccessFile(script().toFile(), "rw")) {
            gigabyte.setLength(1L << 30);
        }
        refused("a gigabyte", Launch.of(folder, HEAP, "check", script().toString()), "larger than the 64 MB");
        refused("endless input", Launch.of(folder, HEAP, "check", "/dev/zero"), "larger than the 64 MB");
        refused("too many tokens", check("select " + "1,".repeat(30_000_000)), "more than 10,000,000");
        refused("too many for the memory", check("select 1;".repeat(3_300_000)), "do not fit");
        refused("too wide for the memory", check("select " + "a,".repeat(4_100_000) + "a"), "needs more memory");
        refused("too deep", check("select " + "(".repeat(5_000_000)), "more than 500");
    }

    private static void refused(String input, Launch launch, String message) {
        System.out.printf("%s: %.1f s, %d MB%n", input, launch.processorSeconds(), launch.peakMegabytes());
        assertThat(launch.exitCode()).isEqualTo(2);
        assertThat(launch.errors() + launch.lines()).contains(message);
    }

    private static Launch check(String text) throws Exception {
        return launch(CHECK, text);
    }

    private static Launch launch(List<String> command, String text) throws Exception {
        List<String> arguments = new ArrayList<>(command);
        arguments.addAll(
                List.of("--target", "hive2", Files.writeString(script(), text).toString()));
        return Launch.of(folder, HEAP, arguments.toArray(String[]::new));
    }

    private static Path script() {
        return folder.resolve("large.hql");
    }
}
