package dev.hivetune.engine.local.statistics;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.Statistics;
import dev.hivetune.catalog.statistics.TableStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Statistics that are gathered when a rule first asks for them. They never hold a key's value. */
public final class WarehouseStatistics implements Statistics {
    private record ColumnName(TableName table, String column) {}

    private final Survey survey;
    private final Map<TableName, Optional<TableStatistics>> tables = new HashMap<>();
    private final Map<ColumnName, Optional<ColumnValues>> columns = new HashMap<>();

    public WarehouseStatistics(Survey survey) {
        this.survey = survey;
    }

    @Override
    public synchronized Optional<Table> definition(TableName name) {
        return survey.outline(name).map(TableStatistics::definition);
    }

    @Override
    public synchronized Optional<TableStatistics> table(TableName name) {
        return tables.computeIfAbsent(name, key -> survey.outline(key).map(survey::counted));
    }

    @Override
    public synchronized Optional<ColumnValues> values(TableName table, String column) {
        return columns.computeIfAbsent(
                new ColumnName(table, column),
                key -> table(table)
                        .flatMap(known -> known.column(column))
                        .flatMap(attribute -> survey.values(table, attribute, false)));
    }

    @Override
    public synchronized void release() {
        survey.close();
    }
}
