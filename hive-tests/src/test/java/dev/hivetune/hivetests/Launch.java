package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One run of the {@code hivetune} launcher, from the start of its process to the end.
 *
 * @param processorSeconds of all its threads, which other load on the machine changes far less than {@code seconds}
 * @param peakMegabytes the most memory that it held; 0 where the system is not Linux
 */
record Launch(
        int exitCode, List<String> lines, String errors, double seconds, double processorSeconds, long peakMegabytes) {
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    static Launch run(Path warehouse, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "run", "--warehouse", warehouse.toString(), "--outputformat=tsv2", "--showHeader=false", "--silent"));
        command.addAll(List.of(options));
        Launch launch = of(Files.createDirectories(warehouse), "", command.toArray(String[]::new));
        assertThat(launch.exitCode()).as(launch.errors()).isZero();
        return launch;
    }

    /** Any command. What it prints goes through files in {@code scratch}. */
    static Launch of(Path scratch, String javaOptions, String... arguments) throws IOException, InterruptedException {
        Path output = scratch.resolve("_output");
        Path errors = scratch.resolve("_errors");
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("../hivetune"), Stream.of(arguments))
                        .toList())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile());
        builder.environment().merge("HIVETUNE_OPTS", javaOptions, (given, added) -> given + " " + added);
        long start = System.nanoTime();
        Process process = builder.start();
        long peak = 0;
        Duration used = Duration.ZERO;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakKilobytes(process));
            used = process.info().totalCpuDuration().orElse(used);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        return new Launch(
                process.exitValue(),
                Files.readAllLines(output),
                Files.readString(errors),
                seconds,
                (double) used.toMillis() / 1e3,
                peak >> 10);
    }

    private static long peakKilobytes(Process process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }
}
