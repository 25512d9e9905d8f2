package dev.hivetune.engine.statistics;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.ServerProfile;
import dev.hivetune.catalog.statistics.TableStatistics;
import java.util.List;
import java.util.Optional;

/** Learns about an engine's tables, and changes none. A query that fails is an {@link EngineException}. */
public interface Survey extends AutoCloseable {
    /** Empty for a warehouse. */
    Optional<ServerProfile> server();

    /** What to take when no table is named. */
    List<TableName> tables();

    List<TableName> tablesIn(String database);

    /** Of a table or, on a server, a view. */
    Optional<Table> definition(TableName name);

    /** All that can be learnt without reading rows. */
    Optional<TableStatistics> outline(TableName name);

    /** With everything that reading the rows can tell. */
    TableStatistics scanned(TableStatistics outline, boolean keyValues);

    /** As much as is worth finding out while a user waits for one script. It has no column's values. */
    Optional<TableStatistics> sketch(TableName name);

    /** Likewise, for one column of a {@link #sketch}. Never with a key's value. */
    Optional<ColumnValues> values(TableStatistics sketch, TableStatistics.Attribute column);

    /** Makes the running query fail soon. Any thread may call it. */
    void cancel();

    /** Ends the session, which a later question starts again. */
    @Override
    void close();
}
