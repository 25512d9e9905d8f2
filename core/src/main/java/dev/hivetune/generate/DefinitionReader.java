package dev.hivetune.generate;

import dev.hivetune.catalog.Catalog;
import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.TableName;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.QualifiedName;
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

    void follow(Source file, Statement statement, Catalog session) {
        if (statement instanceof Statement.CreateTable create && !create.temporary()) {
            create(file, create, session);
        } else if (statement instanceof Statement.DropTable drop) {
            existing.remove(resolve(drop.name(), session));
        } else if (statement instanceof Statement.DropDatabase drop && drop.cascade()) {
            existing.keySet()
                    .removeIf(table -> table.database().equals(drop.name().key()));
        } else if (statement instanceof Statement.AlterTable alter) {
            Optional<Definition> old = existing.remove(resolve(alter.table(), session));
            if (old != null) {
                QualifiedName name =
                        alter.alteration() instanceof Alteration.RenameTable rename ? rename.to() : alter.table();
                latest.remove(resolve(alter.table(), session));
                put(
                        resolve(name, session),
                        file,
                        old.map(definition -> definition.after(file, alter, other -> resolve(other, session))));
            }
        }
    }

    private void create(Source file, Statement.CreateTable create, Catalog session) {
        TableName name = resolve(create.name(), session);
        Optional<Definition> created = create.columns().isEmpty()
                ? Optional.empty()
                : Optional.of(Definition.of(
                        file, create, defaultStorage(create, session.settings()), parent -> resolve(parent, session)));
        Declared other = latest.get(name);
        if (other != null && !other.file().equals(file) && created.isPresent()) {
            // Nothing says which file is the current one, so the table's files may be in either's format.
            if (!other.definition().hasColumnsOf(created.get())) {
                disputes.putIfAbsent(name, other.file().name() + " and " + file.name());
            }
            put(name, file, Optional.of(created.get().alsoIn(other.definition().storages())));
        } else if (!(create.ifNotExists() && existing.containsKey(name))) {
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

    private static TableName resolve(QualifiedName name, Catalog session) {
        return session.resolve(name, session.database());
    }
}
