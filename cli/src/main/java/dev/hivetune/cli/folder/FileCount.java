package dev.hivetune.cli.folder;

import java.io.PrintStream;
import java.time.Duration;

/** How many of a folder's files are done: on a terminal one line that is rewritten, elsewhere a line now and then. */
public final class FileCount {
    private static final String ERASE_LINE = "\r\033[K";
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(10);

    private final PrintStream messages;
    private final boolean onTerminal;
    private final int total;
    private int done;
    private long lastLine = System.nanoTime();

    public FileCount(PrintStream messages, boolean onTerminal, int total) {
        this.messages = messages;
        this.onTerminal = onTerminal;
        this.total = total;
    }

    public synchronized void advance(long now) {
        done++;
        if (onTerminal) {
            draw();
        } else if (done < total && now - lastLine >= BETWEEN_LINES.toNanos()) {
            messages.print(count() + "\n");
            lastLine = now;
        }
    }

    /** For anything else that is printed meanwhile. */
    public synchronized void hiddenFor(Runnable printing) {
        if (onTerminal) {
            messages.print(ERASE_LINE);
        }
        printing.run();
        if (onTerminal) {
            draw();
        }
    }

    private void draw() {
        messages.print(ERASE_LINE + (done < total ? count() : ""));
        messages.flush();
    }

    private String count() {
        return done + " of " + total + " files";
    }
}
