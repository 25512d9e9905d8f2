package dev.hivetune.hivetests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.hivetests.HiveSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.UUID;

/** Runs scripts on Hive 4, and keeps Tez's log of each in a folder. A script whose log is there is not run again. */
final class Measurements {
    /** {@code rows} is a digest of the sorted answer. */
    record Measurement(String key, String rows, TezHistory history) {}

    private final Path folder;
    private final Set<JobFolder> defined = new HashSet<>();

    Measurements(Path folder) {
        this.folder = folder;
    }

    Measurement of(JobFolder workload, String script, int round) throws IOException, InterruptedException {
        String key = digest(workload.data() + script) + (round == 1 ? "" : "-" + round);
        Path rows = folder.resolve(key + ".rows");
        Path log = folder.resolve(key + ".log");
        if (!Files.exists(rows)) {
            prepare(workload, script);
            Run run = Run.of(HiveServer.HIVE4, "default", script);
            Files.writeString(folder.resolve(key + ".hql"), script);
            Files.writeString(log, run.history().orElseThrow().log());
            Files.writeString(rows, digest(String.join("\n", run.rows())));
        }
        return new Measurement(key, Files.readString(rows), new TezHistory(Files.readString(log)));
    }

    /** A workload's first script runs once more, so that Java has compiled the readers of its files. */
    private void prepare(JobFolder workload, String script) throws IOException, InterruptedException {
        if (defined.isEmpty()) {
            HiveServer.HIVE4.startForMeasuring();
        }
        if (defined.add(workload)) {
            try (HiveSession session = HiveServer.HIVE4.connect()) {
                session.run(workload.schema());
            }
            Run.of(HiveServer.HIVE4, "default", script);
        }
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
    }
}
