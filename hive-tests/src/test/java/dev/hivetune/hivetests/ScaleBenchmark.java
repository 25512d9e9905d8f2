package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivetune.testing.LargeScript;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Processor time and memory of {@code check} under {@code -Xmx1g}, on each large script and on a tenth of it. {@code -Dshapes=REGEX} narrows them. */
class ScaleBenchmark {
    private static final String HEAP = "-Xmx1g";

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
        return Stream.of(LargeScript.values())
                .filter(shape -> shape.name().matches(System.getProperty("shapes", ".*")));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void timeAndMemoryGrowInStepWithTheInput(LargeScript shape) throws Exception {
        Launch tenth = check(shape.text(shape.size() / 10));
        Launch whole = check(shape.text(shape.size()));
        System.out.printf(
                "| %s | %,d | %.1f MB | %.1f s, %d MB | %.1f s, %d MB |%n",
                shape,
                shape.size(),
                (double) Files.size(script()) / (1 << 20),
                tenth.processorSeconds(),
                tenth.peakMegabytes(),
                whole.processorSeconds(),
                whole.peakMegabytes());
        assertThat(whole.errors()).matches("(No|[\\d,]+) findings?\\.\\s*");
        assertThat(whole.exitCode() == 2).as("refused").isEqualTo(shape == LargeScript.SYNTAX_ERRORS);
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
