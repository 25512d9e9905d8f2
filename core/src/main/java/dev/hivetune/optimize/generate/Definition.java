package dev.hivetune.optimize.generate;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.rules.reading.Excerpt;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.SortKey;
import dev.hivetune.syntax.tree.Statement;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the DDL says of one table, beyond what the {@link Catalog} keeps.
 *
 * @param storages every format that the table or one of its partitions was given, since old files keep theirs
 * @param layoutColumns the columns that it is bucketed or sorted by
 */
record Definition(
        List<Field> columns,
        List<String> partitionColumns,
        Set<Storage> storages,
        Map<String, String> properties,
        Set<String> layoutColumns) {
    /** {@code type} is as written, with the backticks that a struct's fields may need. */
    record Field(String name, String type, Optional<String> comment) {
        static Field of(Source source, ColumnDefinition column) {
            return new Field(
                    column.name().key(), Excerpt.whole(source, column.type().span()), column.comment());
        }
    }

    static Definition of(Source source, Statement.CreateTable create, Storage byDefault) {
        return new Definition(
                fields(source, create.columns()),
                create.partitionColumns().stream()
                        .map(column -> column.name().key())
                        .toList(),
                Set.of(Storage.of(create.format()).orElse(byDefault)),
                merged(create.format().serdeProperties(), create.properties()),
                layoutColumns(create.bucketing()));
    }

    Optional<Field> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    List<String> columnNames() {
        return columns.stream().map(Field::name).toList();
    }

    /** However their types are spelt. */
    boolean hasColumnsOf(Definition other) {
        return partitionColumns.equals(other.partitionColumns) && shape().equals(other.shape());
    }

    private List<String> shape() {
        return columns.stream()
                .map(field -> field.name() + " "
                        + field.type().replaceAll("[\\s`]", "").toLowerCase(Locale.ROOT))
                .toList();
    }

    Definition after(Source source, Statement.AlterTable alter) {
        Alteration change = alter.alteration();
        if (change instanceof Alteration.SetFileFormat format) {
            return alsoIn(Set.of(Storage.of(format.format())));
        }
        if (change instanceof Alteration.SetSerde serde) {
            return alsoIn(Set.of(Storage.ofSerde(serde.serde())));
        }
        if (alter.partition().isPresent()) {
            return this;
        }
        if (change instanceof Alteration.SetProperties set) {
            return withProperties(merged(properties, set.properties()));
        }
        if (change instanceof Alteration.UnsetProperties unset) {
            Map<String, String> kept = new HashMap<>(properties);
            unset.keys().forEach(kept::remove);
            return withProperties(kept);
        }
        if (change instanceof Alteration.SetBuckets buckets) {
            return new Definition(columns, partitionColumns, storages, properties, layoutColumns(buckets.bucketing()));
        }
        if (change instanceof Alteration.AddColumns add) {
            List<Field> kept = add.replace() ? List.of() : columns;
            return withColumns(Stream.concat(kept.stream(), fields(source, add.columns()).stream())
                    .toList());
        }
        return change instanceof Alteration.ChangeColumn column ? withColumns(changed(source, column)) : this;
    }

    /** The order is the catalog's business; a rename does not need it. Hive keeps a comment that is not given anew. */
    private List<Field> changed(Source source, Alteration.ChangeColumn change) {
        Field given = Field.of(source, change.column());
        return columns.stream()
                .map(old -> old.name().equals(change.old().key())
                        ? new Field(given.name(), given.type(), given.comment().or(old::comment))
                        : old)
                .toList();
    }

    Definition alsoIn(Collection<Storage> others) {
        Set<Storage> all = EnumSet.copyOf(storages);
        all.addAll(others);
        return new Definition(columns, partitionColumns, all, properties, layoutColumns);
    }

    private Definition withColumns(List<Field> changed) {
        return new Definition(changed, partitionColumns, storages, properties, layoutColumns);
    }

    private Definition withProperties(Map<String, String> changed) {
        return new Definition(columns, partitionColumns, storages, changed, layoutColumns);
    }

    private static List<Field> fields(Source source, List<ColumnDefinition> columns) {
        return columns.stream().map(column -> Field.of(source, column)).toList();
    }

    private static Map<String, String> merged(Map<String, String> first, Map<String, String> second) {
        Map<String, String> all = new HashMap<>(first);
        all.putAll(second);
        return all;
    }

    private static Set<String> layoutColumns(Optional<Statement.CreateTable.Bucketing> bucketing) {
        return bucketing.stream()
                .flatMap(buckets -> Stream.concat(
                        buckets.columns().stream(),
                        buckets.sortedBy().stream()
                                .map(SortKey::expression)
                                .filter(Expression.Identifier.class::isInstance)
                                .map(key -> ((Expression.Identifier) key).name())))
                .map(Name::key)
                .collect(toSet());
    }
}
