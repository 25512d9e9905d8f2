package dev.hivetune.generate;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.SchemaChange;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Follows DDL for the {@link TableDefinition} of each table that it creates. */
final class DefinitionReader {
    private record Declared(Source file, TableDefinition definition) {}

    /** Empty for a table that takes its columns from a query, another table or a schema file. */
    private final Map<TableName, Optional<TableDefinition>> existing = new HashMap<>();

    /** A table stays here when it is dropped, since many files drop a table only to create it again. */
    private final Map<TableName, Declared> latest = new HashMap<>();

    private final Map<TableName, String> conflicts = new HashMap<>();

    Optional<TableDefinition> of(TableName table) {
        return conflicts.containsKey(table) ? Optional.empty() : existing.getOrDefault(table, Optional.empty());
    }

    Set<TableName> tables() {
        return existing.keySet();
    }

    /** The tables to which two files give different columns, each with the names of those files. */
    Map<TableName, String> conflicts() {
        return conflicts;
    }

    void follow(Source file, Statement statement, SchemaChange change, Catalog session) {
        if (change instanceof SchemaChange.Created creation && statement instanceof Statement.CreateTable create) {
            create(file, create, creation, session);
        } else if (change instanceof SchemaChange.Dropped dropped) {
            existing.remove(dropped.table());
        } else if (change instanceof SchemaChange.DatabaseDropped dropped) {
            existing.keySet().removeIf(table -> table.database().equals(dropped.database()));
        } else if (change instanceof SchemaChange.Altered altered && statement instanceof Statement.AlterTable alter) {
            Optional<TableDefinition> old = existing.remove(altered.before());
            if (old != null) {
                latest.remove(altered.before());
                put(altered.after(), file, old.map(definition -> definition.after(file, alter, session::resolve)));
            }
        }
    }

    private void create(Source file, Statement.CreateTable create, SchemaChange.Created creation, Catalog session) {
        TableName name = creation.table();
        Optional<TableDefinition> created = create.columns().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        TableDefinition.of(file, create, defaultStorage(create, session.settings()), session::resolve));
        Declared other = latest.get(name);
        if (other != null && !other.file().equals(file) && created.isPresent()) {
            // Nothing says which file is the current one, so the table's files may be in either's format.
            if (!other.definition().hasColumnsOf(created.get())) {
                conflicts.putIfAbsent(name, other.file().name() + " and " + file.name());
            }
            put(name, file, Optional.of(created.get().alsoIn(other.definition().formats())));
        } else if (!creation.existed()) {
            put(name, file, created);
        }
    }

    private void put(TableName name, Source file, Optional<TableDefinition> definition) {
        existing.put(name, definition);
        definition.ifPresentOrElse(known -> latest.put(name, new Declared(file, known)), () -> latest.remove(name));
    }

    private static StoredFormat defaultStorage(Statement.CreateTable create, Settings settings) {
        return StoredFormat.named(settings.defaultFileFormat(create.external()));
    }
}
