package dev.hivetune.cli;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.Target;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.catalog.statistics.StatisticsSnapshot;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.cli.engine.EngineChoice;
import dev.hivetune.cli.engine.Interruption;
import dev.hivetune.cli.engine.Progress;
import dev.hivetune.cli.engine.Surveys;
import dev.hivetune.cli.files.AtomicFile;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.SessionLostException;
import dev.hivetune.engine.statistics.Survey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "stats",
        description = "Writes tables' schema and statistics, for --stats to read.",
        sortOptions = false)
final class StatsCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "TABLE",
            description =
                    "DATABASE.TABLE, or DATABASE.* for all its tables. Default: all tables of the warehouse, or with -u of the URL's database.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--scan", description = "Also scan the tables, for distinct counts, shares of NULL, and skew.")
    private boolean scan;

    @Option(
            names = "--key-values",
            description =
                    "With --scan, also store the most frequent values of skewed columns. They may be personal data.")
    private boolean keyValues;

    @Mixin
    private final EngineChoice choice = new EngineChoice();

    @Option(names = "--hiveconf", paramLabel = "NAME=VALUE", description = "A setting for the scan, such as its queue.")
    private Map<String, String> configuration = new LinkedHashMap<>();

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
        boolean onServer = choice.server(console).isPresent();
        Settings settings = new Settings(Target.ANY_HIVE.assumed(), configuration, Map.of());
        try (Progress progress = new Progress(console.err(), true);
                Interruption interruption = new Interruption(onServer);
                Survey survey = choice.survey(console, settings, progress)) {
            interruption.runs(survey::cancel);
            List<TableStatistics> tables = new ArrayList<>();
            List<String> missing = new ArrayList<>();
            List<TableName> chosen = chosen(survey, missing::add);
            missing.forEach(name -> console.error("there is no table " + name + " in " + choice.description(console)));
            boolean complete = missing.isEmpty();
            for (TableName name : chosen) {
                complete &= gather(survey, name, progress, tables::add);
                if (interruption.happened()) {
                    return ExitCode.ERROR;
                }
            }
            progress.show("");
            if (complete || !tables.isEmpty()) {
                write(StatisticsFile.format(new StatisticsSnapshot(survey.server(), tables))
                        .getBytes(StandardCharsets.UTF_8));
            }
            return complete ? ExitCode.DONE : ExitCode.ERROR;
        }
    }

    /** Returns false for a table that cannot be read, which does not stop the rest. */
    private boolean gather(Survey survey, TableName name, Progress progress, Consumer<TableStatistics> results) {
        progress.show(name.toString());
        try {
            survey.outline(name)
                    .map(outline -> scan ? survey.scanned(outline, keyValues) : outline)
                    .ifPresentOrElse(
                            results,
                            () -> progress.hiddenFor(() -> console.error(name + " is a view, and is left out")));
            return true;
        } catch (SessionLostException e) {
            throw Surveys.error(name, e);
        } catch (EngineException | UncheckedIOException e) {
            progress.hiddenFor(
                    () -> console.error(String.valueOf(Surveys.error(name, e).getMessage())));
            return false;
        }
    }

    /** A list that {@code rank} took from scripts may name a table that is gone, which does not stop the rest. */
    private List<TableName> chosen(Survey survey, Consumer<String> missing) {
        try {
            return names.isEmpty()
                    ? survey.tables()
                    : names.stream()
                            .flatMap(name -> matching(name, survey, missing).stream())
                            .distinct()
                            .toList();
        } catch (EngineException e) {
            throw Surveys.error("the list of tables", e);
        }
    }

    private List<TableName> matching(String written, Survey survey, Consumer<String> missing) {
        String database = survey.server().map(ServerProfile::database).orElse(TableName.DEFAULT_DATABASE);
        String name = (written.contains(".") ? written : database + "." + written).toLowerCase(Locale.ROOT);
        List<TableName> found = survey.tablesIn(name.substring(0, name.indexOf('.'))).stream()
                .filter(table -> name.equals(table.toString()) || name.equals(table.database() + ".*"))
                .toList();
        if (found.isEmpty()) {
            missing.accept(name);
        }
        return found;
    }

    private void write(byte[] content) {
        if (output == null) {
            console.out().writeBytes(content);
            return;
        }
        try {
            AtomicFile.write(console.workingFolder().resolve(output), content);
        } catch (IOException e) {
            throw UserError.of("write", output, e);
        }
    }
}
