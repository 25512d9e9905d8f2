package dev.hivetune.catalog.stored;

import dev.hivetune.syntax.tree.ColumnDefinition;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** {@code type} is in the spelling of Hive's metastore. */
public record StoredColumn(String name, String type, Optional<String> comment) {
    public static StoredColumn of(ColumnDefinition definition) {
        return new StoredColumn(definition.name().key(), definition.type().declared(), definition.comment());
    }

    public static List<StoredColumn> of(List<ColumnDefinition> definitions) {
        return definitions.stream().map(StoredColumn::of).toList();
    }

    public StoredColumn inLowerCase() {
        return new StoredColumn(name.toLowerCase(Locale.ROOT), type.toLowerCase(Locale.ROOT), comment);
    }

    public static List<String> names(List<StoredColumn> columns) {
        return columns.stream().map(StoredColumn::name).toList();
    }
}
