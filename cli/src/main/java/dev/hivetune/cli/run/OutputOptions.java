package dev.hivetune.cli.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;

/** How results are printed. The names are beeline's. */
final class OutputOptions {
    enum Format {
        TABLE,
        VERTICAL,
        CSV2,
        TSV2,
        DSV,
        CSV,
        JSON
    }

    @Option(
            names = "--outputformat",
            paramLabel = "FORMAT",
            description = "table, vertical, csv2, tsv2, dsv, csv or json. Default: table.")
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

    @Option(
            names = "--nullemptystring",
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "true|false",
            description = "Print nothing for NULL.")
    private boolean hidesNull;

    // Command lines that were written for beeline have these, and none of them changes a result.
    @Option(
            names = {"--verbose", "--showWarnings", "--incremental"},
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "true|false",
            description = "Have no effect.")
    List<Boolean> ignoredSwitches = new ArrayList<>();

    @Option(names = "--maxWidth", paramLabel = "N", description = "Has no effect: lines are never cut.")
    int ignoredWidth;

    boolean silent() {
        return silent;
    }

    RowFormat rowFormat(Consumer<String> lines) {
        String nullText = hidesNull ? "" : "NULL";
        return switch (format) {
            case TABLE -> new TableRows(lines, header).withNullAs(nullText);
            case VERTICAL -> new VerticalRows(lines).withNullAs(nullText);
            case CSV -> new SeparatedRows(lines, ",", "'", header).withNullAs(nullText);
            case CSV2 -> new SeparatedRows(lines, ",", "", header).withNullAs(nullText);
            case TSV2 -> new SeparatedRows(lines, "\t", "", header).withNullAs(nullText);
            case DSV -> new SeparatedRows(lines, String.valueOf(delimiter), "", header).withNullAs(nullText);
            case JSON -> new JsonRows(lines);
        };
    }
}
