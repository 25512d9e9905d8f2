package dev.hivetune.cli;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.engine.local.statistics.Survey;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "stats",
        description = "Writes tables' schema and statistics, for --stats to read.",
        sortOptions = false)
final class StatsCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "TABLE",
            description = "DATABASE.TABLE, or DATABASE.* for all in one. Default: every table.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = "--scan",
            description = "Read the rows too: distinct counts, NULL shares and the heaviest keys' shares.")
    private boolean scan;

    @Option(
            names = "--key-values",
            description = "With --scan, store the heaviest keys themselves. They may be personal data.")
    private boolean keyValues;

    @Option(names = "--warehouse", paramLabel = "DIR", description = "Holds the tables. Default: .hivetune/warehouse.")
    private Path warehouse = Path.of(".hivetune", "warehouse");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write. Default: standard output.")
    private @Nullable Path output;

    private final Console console;

    StatsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (keyValues && !scan) {
            throw new UserError("--key-values needs --scan");
        }
        List<TableStatistics> tables;
        try (Survey survey = StatisticsOptions.survey(warehouse, console)) {
            tables = chosen(survey.tables()).stream()
                    .map(name -> StatisticsOptions.gathering(name, () -> {
                        TableStatistics outline = survey.outline(name).orElseThrow();
                        return scan ? survey.scanned(outline, keyValues) : outline;
                    }))
                    .toList();
        }
        write(StatisticsFile.format(tables).getBytes(StandardCharsets.UTF_8));
        return ExitCode.DONE;
    }

    private List<TableName> chosen(List<TableName> all) {
        return names.isEmpty()
                ? all
                : names.stream()
                        .flatMap(name -> matching(name, all).stream())
                        .distinct()
                        .toList();
    }

    private List<TableName> matching(String written, List<TableName> all) {
        String name = (written.contains(".") ? written : "default." + written).toLowerCase(Locale.ROOT);
        List<TableName> found = all.stream()
                .filter(table -> name.equals(table.toString()) || name.equals(table.database() + ".*"))
                .toList();
        if (found.isEmpty()) {
            throw new UserError("there is no table " + name + " in the warehouse " + warehouse);
        }
        return found;
    }

    private void write(byte[] content) {
        if (output == null) {
            console.out().writeBytes(content);
            return;
        }
        Path file = console.workingFolder().resolve(output);
        try {
            if (Files.isRegularFile(file)) {
                AtomicFile.replace(file, content);
            } else {
                Files.write(file, content);
            }
        } catch (IOException e) {
            throw UserError.of("write", output, e);
        }
    }
}
