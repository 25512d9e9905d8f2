package dev.hivetune.hivetests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One run of the {@code hivetune} launcher, from the start of its process to the end.
 *
 * @param peakMegabytes the most memory that it held; 0 where the system is not Linux
 */
record Launch(List<String> lines, double seconds, long peakMegabytes) {
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    static Launch run(Path warehouse, String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "../hivetune",
                "run",
                "--warehouse",
                warehouse.toString(),
                "--outputformat=tsv2",
                "--showHeader=false",
                "--silent"));
        command.addAll(List.of(options));
        Path output = Files.createDirectories(warehouse).resolve("_output");
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command)
                .redirectOutput(output.toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        long peak = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            peak = Math.max(peak, peakKilobytes(process));
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(process.exitValue()).isZero();
        return new Launch(Files.readAllLines(output), seconds, peak >> 10);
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
