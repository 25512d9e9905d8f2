package dev.hivetune.cli.run;

import java.util.List;
import java.util.function.Consumer;

/** csv, csv2, tsv2 and dsv. As in beeline, nothing is escaped, and only csv has quotes. */
record SeparatedRows(Consumer<String> lines, String delimiter, String quote, boolean header) implements TextRows {
    @Override
    public void start(List<String> names) {
        if (header) {
            row(names);
        }
    }

    @Override
    public void row(List<String> cells) {
        lines.accept(quote + String.join(quote + delimiter + quote, cells) + quote);
    }
}
