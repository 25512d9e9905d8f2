package dev.hivetune.cli.run;

import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** How results are printed. The names are beeline's. */
final class OutputOptions {
    enum Format {
        TABLE,
        VERTICAL,
        CSV2,
        TSV2,
        DSV
    }

    @Option(
            names = "--outputformat",
            paramLabel = "FORMAT",
            description = "table, vertical, csv2, tsv2 or dsv. Default: table.")
    private Format format = Format.TABLE;

    @Option(
            names = "--delimiterForDSV",
            paramLabel = "CHARACTER",
            description = "What dsv puts between cells. Default: |.")
    private char delimiter = '|';

    @Option(
            names = "--showHeader",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "true|false",
            description = "Print the columns' names. Default: true.")
    private boolean header = true;

    @Option(
            names = "--silent",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "true|false",
            description = "Print no progress, row counts or times.")
    private boolean silent;

    boolean silent() {
        return silent;
    }

    RowFormat rowFormat(Consumer<String> lines) {
        return switch (format) {
            case TABLE -> new TableRows(lines, header);
            case VERTICAL -> new VerticalRows(lines);
            case CSV2 -> new SeparatedRows(lines, ",", header);
            case TSV2 -> new SeparatedRows(lines, "\t", header);
            case DSV -> new SeparatedRows(lines, String.valueOf(delimiter), header);
        };
    }
}
