package dev.hivetune.catalog.statistics;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import java.util.Optional;
import java.util.function.Predicate;

/** What is known of the tables' data. An answer may be gathered only when it is asked for. */
public interface Statistics {
    Statistics NONE = name -> Optional.empty();

    Optional<TableStatistics> table(TableName name);

    /** Empty unless they come from a server. */
    default Optional<ServerProfile> server() {
        return Optional.empty();
    }

    /** Where a script starts. */
    default String database() {
        return server().map(ServerProfile::database).orElse(TableName.DEFAULT_DATABASE);
    }

    /** Stands in for the DDL of a table that has none. */
    default Optional<Table> definition(TableName name) {
        return table(name).map(TableStatistics::definition);
    }

    /** Lets go of what gathering holds, such as a warehouse's lock. A later question takes it again. */
    default void release() {}

    /** Known only after a scan of the table. */
    default Optional<ColumnValues> values(TableName table, String column) {
        return table(table).flatMap(known -> known.column(column)).flatMap(TableStatistics.Attribute::values);
    }

    default Statistics without(Predicate<TableName> hidden) {
        Statistics all = this;
        return new Statistics() {
            @Override
            public Optional<TableStatistics> table(TableName name) {
                return hidden.test(name) ? Optional.empty() : all.table(name);
            }

            @Override
            public Optional<ColumnValues> values(TableName table, String column) {
                return hidden.test(table) ? Optional.empty() : all.values(table, column);
            }
        };
    }
}
