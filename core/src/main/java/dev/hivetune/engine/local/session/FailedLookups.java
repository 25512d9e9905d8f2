package dev.hivetune.engine.local.session;

import dev.hivetune.catalog.TableName;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The tables and databases that the running statement has needed and not found, but for those that the session dropped. */
public final class FailedLookups {
    private final Set<TableName> tables = new LinkedHashSet<>();
    private final Set<String> databases = new LinkedHashSet<>();
    private final Set<TableName> droppedTables = new HashSet<>();
    private final Set<String> droppedDatabases = new HashSet<>();

    public void add(TableName table) {
        if (!droppedTables.contains(table) && !droppedDatabases.contains(table.database())) {
            tables.add(table);
        }
    }

    void addDatabase(String database) {
        if (!droppedDatabases.contains(database)) {
            databases.add(database);
        }
    }

    public void noteDropped(TableName table) {
        droppedTables.add(table);
    }

    public void noteDroppedDatabase(String database) {
        droppedDatabases.add(database);
    }

    public List<TableName> tables() {
        return List.copyOf(tables);
    }

    public List<String> databases() {
        return List.copyOf(databases);
    }

    public void startStatement() {
        tables.clear();
        databases.clear();
    }
}
