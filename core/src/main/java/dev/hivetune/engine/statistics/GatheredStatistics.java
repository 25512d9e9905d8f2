package dev.hivetune.engine.statistics;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.engine.ConnectionException;
import dev.hivetune.engine.EngineException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Statistics that are gathered when a rule first asks for them. */
public final class GatheredStatistics implements Statistics {
    private record ColumnName(TableName table, String column) {}

    private final Survey survey;
    private final BiConsumer<TableName, RuntimeException> failures;
    private final Map<TableName, Optional<Table>> definitions = new HashMap<>();
    private final Map<TableName, Optional<TableStatistics>> tables = new HashMap<>();
    private final Map<ColumnName, Optional<ColumnValues>> columns = new HashMap<>();

    /** What could not be gathered goes to {@code failures}, and is unknown unless that throws. */
    public GatheredStatistics(Survey survey, BiConsumer<TableName, RuntimeException> failures) {
        this.survey = survey;
        this.failures = failures;
    }

    @Override
    public Optional<ServerProfile> server() {
        return survey.server();
    }

    @Override
    public synchronized Optional<Table> definition(TableName name) {
        return definitions.computeIfAbsent(name, key -> gathered(name, () -> survey.definition(name)));
    }

    @Override
    public synchronized Optional<TableStatistics> table(TableName name) {
        return tables.computeIfAbsent(
                name, key -> definition(name).flatMap(exists -> gathered(name, () -> survey.sketch(name))));
    }

    @Override
    public synchronized Optional<ColumnValues> values(TableName table, String column) {
        return columns.computeIfAbsent(
                new ColumnName(table, column),
                key -> table(table)
                        .flatMap(known -> known.column(column)
                                .filter(TableStatistics.Attribute::isComparable)
                                .flatMap(attribute -> gathered(table, () -> survey.values(known, attribute)))));
    }

    @Override
    public synchronized void release() {
        survey.close();
    }

    private <T> Optional<T> gathered(TableName table, Supplier<Optional<T>> question) {
        try {
            return question.get();
        } catch (EngineException | ConnectionException | UncheckedIOException e) {
            failures.accept(table, e);
            return Optional.empty();
        }
    }
}
