package dev.hivetune.rules.storage;

import dev.hivetune.catalog.StorageKind;
import dev.hivetune.catalog.TableName;
import dev.hivetune.dialect.HiveSetting;
import dev.hivetune.rewrite.script.ScriptStatement;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.Statement;
import dev.hivetune.syntax.tree.StorageFormat;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** How tables are stored, as far as a script's own DDL, the statistics or the catalog say. It follows the script. */
final class FileFormats {
    private final Map<TableName, StorageKind> declared = new HashMap<>();
    private final Map<TableName, Map<String, String>> properties = new HashMap<>();

    /** To be called for each statement in turn, after the questions about it. */
    void follow(ScriptStatement statement) {
        if (statement.syntax() instanceof Statement.CreateTable create) {
            TableName name = statement.resolve(create.name());
            declared.put(name, of(create, statement));
            properties.put(name, new HashMap<>(create.properties()));
        } else if (statement.syntax() instanceof Statement.AlterTable alter) {
            TableName name = statement.resolve(alter.table());
            if (alter.alteration() instanceof Alteration.SetProperties set) {
                properties.computeIfAbsent(name, first -> new HashMap<>()).putAll(set.properties());
            } else if (alter.alteration() instanceof Alteration.RenameTable rename) {
                declared.put(statement.resolve(rename.to()), of(name, statement));
                properties.put(statement.resolve(rename.to()), new HashMap<>(properties.getOrDefault(name, Map.of())));
            } else if (alter.alteration() instanceof Alteration.SetFileFormat
                    || alter.alteration() instanceof Alteration.SetSerde) {
                // Its partitions keep the old format.
                declared.put(name, StorageKind.UNKNOWN);
            }
        }
    }

    StorageKind of(TableName table, ScriptStatement statement) {
        return Optional.ofNullable(declared.get(table))
                .or(() -> statement.statistics().table(table).map(measured -> StorageKind.named(measured.format())))
                .orElseGet(() -> statement.catalog().find(table).format());
    }

    /** Whether the script gave a table this property, or the session has it as a setting. */
    boolean isOn(HiveSetting setting, TableName table, ScriptStatement statement) {
        return "true".equalsIgnoreCase(properties.getOrDefault(table, Map.of()).get(setting.key()))
                || statement.settings().isOn(setting);
    }

    private StorageKind of(Statement.CreateTable create, ScriptStatement statement) {
        StorageFormat format = create.format();
        if (format.file().isPresent() && format.handler().isEmpty()) {
            return StorageKind.of(format.file().get());
        } else if (format.handler().isPresent() || format.serde().isPresent()) {
            return StorageKind.UNKNOWN;
        }
        return create.like()
                .map(model -> of(statement.resolve(model), statement))
                .orElseGet(() -> StorageKind.named(statement.settings().defaultFileFormat(create.external())));
    }
}
