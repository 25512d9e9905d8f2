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

/** Follows DDL for the {@link Definition} of each table that it creates. */
final class DefinitionReader {
    private record Declared(Source file, Definition definition) {}

    /** Empty for a table that takes its columns from a query, another table or a schema file. */
    private final Map<TableName, Optional<Definition>> existing = new HashMap<>();

    /** A table stays here when it is dropped, since many files drop a table only to create it again. */
    private final Map<TableName, Declared> latest = new HashMap<>();

    private final Map<TableName, String> disputes = new HashMap<>();

    Optional<Definition> of(TableName table) {
        return disputes.containsKey(table) ? Optional.empty() : existing.getOrDefault(table, Optional.empty());
    }

    Set<TableName> tables() {
        return existing.keySet();
    }

    /** The tables to which two files give different columns, each with the names of those files. */
    Map<TableName, String> disputes() {
        return disputes;
    }

    void follow(Source file, Statement statement, SchemaChange change, Catalog session) {
        if (change instanceof SchemaChange.Created creation && statement instanceof Statement.CreateTable create) {
            create(file, create, creation, session);
        } else if (change instanceof SchemaChange.Dropped dropped) {
            existing.remove(dropped.table());
        } else if (change instanceof SchemaChange.DatabaseDropped dropped) {
            existing.keySet().removeIf(table -> table.database().equals(dropped.database()));
        } else if (change instanceof SchemaChange.Altered altered && statement instanceof Statement.AlterTable alter) {
            Optional<Definition> old = existing.remove(altered.before());
            if (old != null) {
                latest.remove(altered.before());
                put(altered.after(), file, old.map(definition -> definition.after(file, alter, session::resolve)));
            }
        }
    }

    private void create(Source file, Statement.CreateTable create, SchemaChange.Created creation, Catalog session) {
        TableName name = creation.table();
        Optional<Definition> created = create.columns().isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Definition.of(file, create, defaultStorage(create, session.settings()), session::resolve));
        Declared other = latest.get(name);
        if (other != null && !other.file().equals(file) && created.isPresent()) {
            // Nothing says which file is the current one, so the table's files may be in either's format.
            if (!other.definition().hasColumnsOf(created.get())) {
                disputes.putIfAbsent(name, other.file().name() + " and " + file.name());
            }
            put(name, file, Optional.of(created.get().alsoIn(other.definition().storages())));
        } else if (!creation.existed()) {
            put(name, file, created);
        }
    }

    private void put(TableName name, Source file, Optional<Definition> definition) {
        existing.put(name, definition);
        definition.ifPresentOrElse(known -> latest.put(name, new Declared(file, known)), () -> latest.remove(name));
    }

    private static Storage defaultStorage(Statement.CreateTable create, Settings settings) {
        return Storage.named(settings.defaultFileFormat(create.external()));
    }
}
