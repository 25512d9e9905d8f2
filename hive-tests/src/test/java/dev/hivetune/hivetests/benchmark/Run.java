package dev.hivetune.hivetests.benchmark;

import dev.hivetune.hivetests.HiveServer;
import dev.hivetune.hivetests.HiveSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One run of a script, in a session of its own. Only Tez keeps a history of its tasks. */
record Run(List<String> rows, double wallSeconds, Optional<TezHistory> history) {
    private static final Duration LOG_LIMIT = Duration.ofMinutes(1);

    /** As many tasks as a small cluster would use, and the sort buffer that Tez ships with. */
    static final String SMALL_CLUSTER = """
            SET tez.grouping.min-size=8000000;
            SET tez.grouping.max-size=16000000;
            SET mapreduce.input.fileinputformat.split.maxsize=16000000;
            SET mapreduce.job.reduces=32;
            SET tez.runtime.io.sort.mb=100;
            """;

    private static final String TEZ = SMALL_CLUSTER + "SET tez.simple.history.logging.dir=file:%s;";

    private static final String MAP_REDUCE =
            "SET hive.strict.checks.cartesian.product=false;SET mapreduce.task.io.sort.mb=100;";

    static Run of(HiveServer server, String database, String script) throws IOException, InterruptedException {
        boolean onTez = server == HiveServer.HIVE4;
        List<String> rows;
        double seconds;
        Path logs;
        try (HiveSession session = server.connect()) {
            logs = Files.createTempDirectory(server.folder(), "history");
            session.run((onTez ? TEZ.formatted(logs) : MAP_REDUCE) + "USE " + database);
            long start = System.nanoTime();
            rows = session.run(script).stream()
                    .flatMap(answer -> answer.sorted().rows().stream())
                    .toList();
            seconds = (System.nanoTime() - start) / 1e9;
        }
        return new Run(rows, seconds, onTez ? Optional.of(awaitHistory(logs)) : Optional.empty());
    }

    private static TezHistory awaitHistory(Path logs) throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(LOG_LIMIT);
        while (Instant.now().isBefore(deadline)) {
            Thread.sleep(1000);
            try (Stream<Path> files = Files.list(logs)) {
                Optional<Path> log = files.filter(
                                file -> file.getFileName().toString().startsWith("history"))
                        .findFirst();
                TezHistory history = new TezHistory(log.isPresent() ? Files.readString(log.get()) : "");
                if (history.isComplete()) {
                    return history;
                }
            }
        }
        throw new IllegalStateException("Tez wrote no complete history to " + logs);
    }
}
