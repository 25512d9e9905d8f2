package dev.hivetune.cli.analysis;

import java.time.Duration;
import java.util.function.Consumer;

/** How many files are done. A log is told only now and then. */
final class FileCount {
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);

    private final Consumer<String> news;
    private final long pauseNanos;
    private final int total;
    private int done;
    private long lastTold;

    FileCount(Consumer<String> news, boolean onTerminal, int total, long now) {
        this.news = news;
        this.pauseNanos = onTerminal ? 0 : BETWEEN_LINES.toNanos();
        this.total = total;
        this.lastTold = now;
    }

    synchronized void advance(long now) {
        done++;
        if (done < total && now - lastTold >= pauseNanos) {
            news.accept(done + " of " + total + " files done");
            lastTold = now;
        }
    }
}
