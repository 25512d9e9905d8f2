package dev.hivetune.cli.generate;

import dev.hivetune.cli.Console;
import dev.hivetune.cli.UserError;
import dev.hivetune.generate.TableArgument;
import dev.hivetune.generate.partitions.AddPartitionsScript;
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

@Command(
        name = "add-partitions",
        description = "Attaches folders as partitions, from a date range or a folder listing. Safe to run twice.")
final class AddPartitionsCommand implements Callable<Integer> {
    @Parameters(paramLabel = "TABLE", description = "The partitioned table.")
    private String table = "";

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The first date, written as the partitions' values are: 20150507.")
    private Optional<String> from = Optional.empty();

    @Option(names = "--to", paramLabel = "DATE", description = "The last date, inclusive.")
    private Optional<String> to = Optional.empty();

    @Option(
            names = "--column",
            paramLabel = "NAME[=PATTERN]",
            description = "A column that holds the date or, as in month=MM, a part of it. Repeatable.")
    private List<String> columns = new ArrayList<>();

    @Option(
            names = "--value",
            paramLabel = "NAME=VALUE",
            description = "The value of another partition column. Repeatable.")
    private Map<String, String> values = new LinkedHashMap<>();

    @Option(
            names = "--listing",
            paramLabel = "FILE",
            description = "The output of hdfs dfs -ls or find, or - for standard input.")
    private Optional<String> listing = Optional.empty();

    @Option(
            names = "--location",
            paramLabel = "PATH",
            description = "The folder that holds the partitions, or a path such as /logs/{day}.")
    private Optional<String> location = Optional.empty();

    @Option(
            names = "--batch",
            paramLabel = "N",
            description = "How many partitions each ALTER TABLE adds. Default: 100.")
    private int batch = 100;

    @Mixin
    private final GeneratorOptions options = new GeneratorOptions();

    private final Console console;

    AddPartitionsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        boolean hasRange = from.isPresent() && to.isPresent();
        boolean hasRangeOption = from.isPresent() || to.isPresent() || !columns.isEmpty() || !values.isEmpty();
        if (listing.isPresent() ? hasRangeOption : !hasRange) {
            throw new UserError("give either --from and --to, with any --column and --value, or --listing");
        }
        return options.print(console, (tables, files) -> {
            AddPartitionsScript script = new AddPartitionsScript(tables, TableArgument.parse(table), location, batch);
            return listing.map(files::read)
                    .map(script::forListing)
                    .orElseGet(() -> script.forDates(from.orElseThrow(), to.orElseThrow(), columns, values));
        });
    }
}
