package dev.hivetune.catalog.statistics;

import dev.hivetune.catalog.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Statistics that were all gathered beforehand, as a file holds them. */
public final class StatisticsSnapshot implements Statistics {
    private final Optional<ServerProfile> server;
    private final Map<TableName, TableStatistics> tables = new LinkedHashMap<>();

    public StatisticsSnapshot(Optional<ServerProfile> server, List<TableStatistics> tables) {
        this.server = server;
        tables.forEach(table -> this.tables.put(table.name(), table));
    }

    @Override
    public Optional<ServerProfile> server() {
        return server;
    }

    @Override
    public Optional<TableStatistics> table(TableName name) {
        return Optional.ofNullable(tables.get(name));
    }

    public List<TableStatistics> tables() {
        return List.copyOf(tables.values());
    }
}
