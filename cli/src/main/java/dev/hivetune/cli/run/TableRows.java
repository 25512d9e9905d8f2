package dev.hivetune.cli.run;

import static java.util.stream.Collectors.joining;

import dev.hivetune.report.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A ruled table. It is printed in batches, each with columns as wide as the widest cell so far. */
final class TableRows implements TextRows {
    private static final int BATCH_ROWS = 1000;
    private static final int BATCH_CHARACTERS = 1 << 24;

    /** A wider cell sticks out of its column: padding every row to it could make gigabytes of a few megabytes. */
    private static final int WIDEST_COLUMN = 1000;

    private final Consumer<String> lines;
    private final boolean header;
    private final List<List<String>> batch = new ArrayList<>();
    private List<String> names = List.of();
    private int[] widths = new int[0];
    private long batchCharacters;
    private boolean started;

    TableRows(Consumer<String> lines, boolean header) {
        this.lines = lines;
        this.header = header;
    }

    @Override
    public void start(List<String> columns) {
        widths = new int[columns.size()];
        names = header ? measured(columns) : List.of();
    }

    @Override
    public void row(List<String> cells) {
        batch.add(measured(cells));
        batchCharacters += cells.stream().mapToLong(String::length).sum();
        if (batch.size() == BATCH_ROWS || batchCharacters > BATCH_CHARACTERS) {
            printBatch();
        }
    }

    @Override
    public void end() {
        printBatch();
        printRule();
    }

    private List<String> measured(List<String> cells) {
        List<String> shown = cells.stream().map(Cells::printable).toList();
        for (int i = 0; i < widths.length; i++) {
            int width = Cells.width(shown.get(i));
            if (width <= WIDEST_COLUMN) {
                widths[i] = Math.max(widths[i], width);
            }
        }
        return shown;
    }

    private void printBatch() {
        if (!started) {
            started = true;
            printRule();
            if (header) {
                print(names);
                printRule();
            }
        }
        batch.forEach(this::print);
        batch.clear();
        batchCharacters = 0;
    }

    private void print(List<String> cells) {
        lines.accept(IntStream.range(0, widths.length)
                .mapToObj(i -> cells.get(i) + " ".repeat(Math.max(0, widths[i] - Cells.width(cells.get(i)))))
                .collect(joining(" | ", "| ", " |")));
    }

    private void printRule() {
        lines.accept(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-", "+-", "-+")));
    }
}
