package dev.hivetune.cli.engine;

import dev.hivetune.cli.Console;
import dev.hivetune.report.Cells;
import java.io.PrintStream;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Shows on standard error what is taking long. A terminal gets one line, rewritten in place. A log gets only the
 * news, a line each.
 */
public final class Progress implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 1;
    private static final long TICK_MILLISECONDS = 250;
    private static final String ERASE_LINE = "\r\033[K";

    /** A line that wraps cannot be erased, so the terminal is told to cut it. */
    private static final String UNWRAPPED = "\033[?7l%s\033[?7h";

    private final PrintStream terminal;
    private final boolean enabled;
    private final @Nullable Timer timer;
    private String label = "";
    private String news = "";
    private long started;
    private boolean visible;

    public Progress(PrintStream terminal, boolean enabled) {
        this.terminal = terminal;
        this.enabled = enabled;
        this.timer = enabled && Console.isOnTerminal() ? new Timer("hivetune-progress", true) : null;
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

    /** Names the work that starts now. */
    public synchronized void show(String work) {
        erase();
        label = work;
        news = "";
        started = System.nanoTime();
    }

    /** For anything else that is printed meanwhile. */
    public synchronized void hiddenFor(Runnable printing) {
        erase();
        printing.run();
    }

    /** Takes a server's news. Empty if nothing is shown. */
    public Optional<Consumer<String>> ofServer() {
        return enabled ? Optional.of(this::tell) : Optional.empty();
    }

    @Override
    public void close() {
        if (timer != null) {
            timer.cancel();
        }
        show("");
    }

    /** How the work stands. A log gets each as a line. */
    public synchronized void tell(String latest) {
        news = Cells.printable(latest);
        if (timer == null) {
            terminal.print((label.isEmpty() ? "" : label + ": ") + news + "\n");
        }
    }

    synchronized void draw(long now) {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(now - started);
        if (!label.isEmpty() && seconds >= PATIENCE_SECONDS) {
            String line = label + ": " + seconds + " s (Ctrl-C cancels)";
            terminal.print(ERASE_LINE + (news.isEmpty() ? line : UNWRAPPED.formatted(line + " " + news)));
            terminal.flush();
            visible = true;
        }
    }

    private void erase() {
        if (visible) {
            terminal.print(ERASE_LINE);
            terminal.flush();
            visible = false;
        }
    }
}
