package dev.hivetune.cli.run;

import static java.util.stream.Collectors.joining;

import dev.hivetune.report.Cells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A ruled table. It is printed in batches, each with columns as wide as the widest cell so far. */
final class TableRows implements RowFormat {
    private static final int BATCH_ROWS = 1000;

    private final Consumer<String> lines;
    private final boolean header;
    private final List<List<String>> batch = new ArrayList<>();
    private List<String> names = List.of();
    private int[] widths = new int[0];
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
        if (batch.size() == BATCH_ROWS) {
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
        Arrays.setAll(widths, i -> Math.max(widths[i], Cells.width(shown.get(i))));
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
    }

    private void print(List<String> cells) {
        lines.accept(IntStream.range(0, widths.length)
                .mapToObj(i -> Cells.padded(cells.get(i), widths[i]))
                .collect(joining(" | ", "| ", " |")));
    }

    private void printRule() {
        lines.accept(Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-", "+-", "-+")));
    }
}
