package dev.hivetune.cli.run;

import dev.hivetune.report.Cells;
import java.util.List;
import java.util.function.Consumer;

/** A line for each cell, and an empty one after each row. */
final class VerticalRows implements TextRows {
    private final Consumer<String> lines;
    private List<String> labels = List.of();

    VerticalRows(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void start(List<String> names) {
        List<String> shown = names.stream().map(Cells::printable).toList();
        int width = shown.stream().mapToInt(Cells::width).max().orElse(0);
        labels = shown.stream().map(name -> Cells.padded(name, width + 2)).toList();
    }

    @Override
    public void row(List<String> cells) {
        for (int i = 0; i < cells.size(); i++) {
            lines.accept(labels.get(i) + Cells.printable(cells.get(i)));
        }
        lines.accept("");
    }
}
