package dev.hivetune.catalog;

/**
 * What a statement did to the permanent tables and views, for callers that keep more about them than the {@link Catalog}
 * does. Its names are resolved, and a statement that met a temporary table has none.
 */
public sealed interface SchemaChange {
    /** With {@code existed}, IF NOT EXISTS found the table, and {@code definition} is the one that it already had. */
    record Created(TableName table, Table definition, boolean existed) implements SchemaChange {}

    /** The names differ after a rename. An ALTER of one partition is one of these too. */
    record Altered(TableName before, TableName after, Table definition) implements SchemaChange {}

    record Dropped(TableName table) implements SchemaChange {}

    /** With all its tables. */
    record DatabaseDropped(String database) implements SchemaChange {}
}
