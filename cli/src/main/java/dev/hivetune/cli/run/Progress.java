package dev.hivetune.cli.run;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One line on the terminal, rewritten in place, once a statement has taken more than a second. */
final class Progress implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 1;
    private static final long TICK_MILLISECONDS = 250;
    private static final String ERASE_LINE = "\r\033[K";

    private final PrintStream terminal;
    private final @Nullable Timer timer;
    private String label = "";
    private long started;
    private boolean visible;

    Progress(PrintStream terminal, boolean enabled) {
        this.terminal = terminal;
        this.timer = enabled ? new Timer("hivetune-progress", true) : null;
        if (timer != null) {
            TimerTask redraw = new TimerTask() {
                @Override
                public void run() {
                    draw(System.nanoTime());
                }
            };
            timer.schedule(redraw, TICK_MILLISECONDS, TICK_MILLISECONDS);
        }
    }

    /** Java cannot ask this of standard error, so the launcher does. */
    static boolean isOnTerminal() {
        return Boolean.getBoolean("hivetune.terminal");
    }

    synchronized void show(String statement) {
        erase();
        label = statement;
        started = System.nanoTime();
    }

    /** For anything else that is printed meanwhile. */
    synchronized void hiddenFor(Runnable printing) {
        erase();
        printing.run();
    }

    synchronized void draw(long now) {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(now - started);
        if (!label.isEmpty() && seconds >= PATIENCE_SECONDS) {
            terminal.print(ERASE_LINE + label + ": " + seconds + " s (Ctrl-C cancels)");
            terminal.flush();
            visible = true;
        }
    }

    @Override
    public void close() {
        if (timer != null) {
            timer.cancel();
        }
        show("");
    }

    private void erase() {
        if (visible) {
            terminal.print(ERASE_LINE);
            terminal.flush();
            visible = false;
        }
    }
}
