package dev.hivetune.cli.run;

import java.util.List;
import java.util.function.Consumer;

/** csv2, tsv2 and dsv. As in beeline, cells are neither quoted nor escaped. */
record SeparatedRows(Consumer<String> lines, String delimiter, boolean header) implements RowFormat {
    @Override
    public void start(List<String> names) {
        if (header) {
            row(names);
        }
    }

    @Override
    public void row(List<String> cells) {
        lines.accept(String.join(delimiter, cells));
    }
}
