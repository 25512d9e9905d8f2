package dev.hivetune.cli;

import static java.util.Objects.requireNonNull;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.StatisticsFile;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.engine.EngineException;
import dev.hivetune.engine.local.EngineOptions;
import dev.hivetune.engine.local.statistics.Survey;
import dev.hivetune.engine.local.statistics.WarehouseStatistics;
import dev.hivetune.engine.local.warehouse.WarehouseException;
import dev.hivetune.syntax.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where {@code optimize} and {@code check} learn about the data. */
final class StatisticsOptions {
    @Option(
            names = "--stats",
            paramLabel = "FILE",
            description = "Statistics and schema, as hivetune stats writes them.")
    private @Nullable String file;

    @Option(
            names = "--warehouse",
            paramLabel = "DIR",
            description = "Gather the statistics from this warehouse instead.")
    private @Nullable Path warehouse;

    Statistics open(Console console) {
        if (file != null && warehouse != null) {
            throw new UserError("give --stats or --warehouse, not both");
        }
        if (warehouse != null) {
            return new Gathered(new WarehouseStatistics(survey(warehouse, console)));
        }
        return file == null ? Statistics.NONE : read(file, console);
    }

    static Survey survey(Path warehouse, Console console) {
        try {
            return new Survey(
                    EngineOptions.in(console.workingFolder().resolve(warehouse)).withNotices(console::error));
        } catch (WarehouseException e) {
            throw new UserError(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw UserError.of("read", warehouse, e);
        }
    }

    /** The engine's positions are in queries that the user never wrote, so a failure names the table instead. */
    static <T> T gathering(TableName table, Supplier<T> work) {
        try {
            return work.get();
        } catch (EngineException e) {
            throw new UserError("cannot scan " + table + ": " + e.problem().message());
        } catch (UncheckedIOException e) {
            throw UserError.of("list the files of", table, requireNonNull(e.getCause()));
        }
    }

    private static Statistics read(String name, Console console) {
        Source text = ScriptFile.named(name, console, StandardCharsets.UTF_8).read();
        try {
            return Statistics.of(StatisticsFile.parse(text.text()));
        } catch (IllegalArgumentException e) {
            throw new UserError("cannot use the statistics in " + text.name() + ": " + e.getMessage());
        }
    }

    private record Gathered(Statistics source) implements Statistics {
        @Override
        public Optional<Table> definition(TableName name) {
            return gathering(name, () -> source.definition(name));
        }

        @Override
        public Optional<TableStatistics> table(TableName name) {
            return gathering(name, () -> source.table(name));
        }

        @Override
        public Optional<ColumnValues> values(TableName table, String column) {
            return gathering(table, () -> source.values(table, column));
        }

        @Override
        public void release() {
            source.release();
        }
    }
}
