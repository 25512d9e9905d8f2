package dev.hivetune.cli.generate;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.generate.TableArgument;
import dev.hivetune.generate.dedup.DedupRequest;
import dev.hivetune.generate.dedup.Deduplication;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dedup", description = "Keeps one row for each key, the same one on every run and every Hive.")
final class DedupCommand implements Callable<Integer> {
    @Parameters(paramLabel = "TABLE", arity = "0..1", description = "The table or view to read.")
    private Optional<String> table = Optional.empty();

    @Option(names = "--query", paramLabel = "FILE", description = "Read the rows of the SELECT in this file instead.")
    private Optional<String> query = Optional.empty();

    @Option(
            names = "--key",
            paramLabel = "COLUMN",
            split = ",",
            description = "The columns that identify a row. Default: all columns.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = "--order-by",
            paramLabel = "'COLUMN [DESC]'",
            split = ",",
            description = "Of the rows with one key, keep the first in this order.")
    private List<String> order = new ArrayList<>();

    @Option(names = "--columns", paramLabel = "COLUMN", split = ",", description = "The columns to keep. Default: all.")
    private List<String> columns = new ArrayList<>();

    @Option(
            names = "--collect",
            paramLabel = "COLUMN",
            split = ",",
            description = "Keep all of a column's distinct values, as a sorted array.")
    private List<String> collected = new ArrayList<>();

    @Option(
            names = "--aggregate",
            paramLabel = "'min(COLUMN) AS NAME'",
            description = "Add min, max, sum, avg or count over a key's rows. Repeatable.")
    private List<String> aggregates = new ArrayList<>();

    @Option(names = "--where", paramLabel = "CONDITION", description = "Read only these rows.")
    private Optional<String> where = Optional.empty();

    @Option(
            names = "--surrogate-key",
            paramLabel = "NAME",
            description = "Add a first column that numbers the rows from 1.")
    private Optional<String> surrogateKey = Optional.empty();

    @Option(names = "--into", paramLabel = "TABLE", description = "Overwrite this table with the result.")
    private Optional<String> into = Optional.empty();

    @Option(names = "--partition", paramLabel = "NAME=VALUE", description = "The partition of that table to overwrite.")
    private Map<String, String> partition = new LinkedHashMap<>();

    @Mixin
    private final GeneratorOptions options = new GeneratorOptions();

    private final Console console;

    DedupCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (table.isPresent() == query.isPresent()) {
            throw new UserError("give either a TABLE or --query FILE");
        }
        if (into.isEmpty() && !partition.isEmpty()) {
            throw new UserError("--partition belongs to --into; to read one partition, give --where");
        }
        return options.print(console, (tables, files) -> new Deduplication(tables, request(files)).script());
    }

    private DedupRequest request(GeneratorFiles files) {
        DedupRequest.Input input = query.isPresent()
                ? new DedupRequest.FromQuery(files.read(query.get()))
                : new DedupRequest.FromTable(TableArgument.parse(table.orElseThrow()));
        return new DedupRequest(
                input,
                keys,
                order,
                columns,
                collected,
                aggregates,
                where,
                surrogateKey,
                into.map(name -> new DedupRequest.Output(TableArgument.parse(name), partition)));
    }
}
