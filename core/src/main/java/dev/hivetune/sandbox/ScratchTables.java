package dev.hivetune.sandbox;

import static java.util.stream.Collectors.joining;

import dev.hivetune.catalog.TableName;
import dev.hivetune.engine.SessionLostException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * The tables that take the writes. They are temporary, so the engine removes them with the session even if this process
 * is killed, and ORC, because Hive's text tables damage line breaks and the string {@code \N}.
 */
final class ScratchTables implements AutoCloseable {
    private final GuardedEngine engine;
    private final SharedSession session;
    private final String prefix;
    private final Set<TableName> existing = new LinkedHashSet<>();
    private int count;

    ScratchTables(GuardedEngine engine, SharedSession session, String prefix) {
        this.engine = engine;
        this.session = session;
        this.prefix = prefix;
    }

    /** Random, so that no table of the user's has such a name. */
    static String newPrefix() {
        return "hivetune_" + UUID.randomUUID().toString().replace("-", "") + "_";
    }

    /** It is dropped in the end, whether or not it was ever created. */
    TableName reserve() {
        TableName table = new TableName(session.database(), prefix + ++count);
        existing.add(table);
        return table;
    }

    TableName create(List<TableShape.Field> columns) {
        TableName table = reserve();
        engine.execute("CREATE TEMPORARY TABLE %s (%s) STORED AS ORC"
                .formatted(
                        table.quoted(),
                        columns.stream().map(TableShape.Field::declaration).collect(joining(", "))));
        return table;
    }

    static String creation(TableName table, String query) {
        return "CREATE TEMPORARY TABLE " + table.quoted() + " STORED AS ORC AS " + query;
    }

    /** PURGE keeps copies of the user's rows out of the trash. */
    void drop(TableName table) {
        try {
            engine.executeRegardless("DROP TABLE IF EXISTS " + table.quoted() + " PURGE");
            existing.remove(table);
        } catch (CannotRun leftToTheSession) {
            // Closing the engine removes it.
        }
    }

    @Override
    public void close() {
        try {
            List.copyOf(existing).forEach(this::drop);
        } catch (SessionLostException gone) {
            // They went with the session.
        }
    }
}
