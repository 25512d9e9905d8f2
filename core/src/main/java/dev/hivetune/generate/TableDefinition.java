package dev.hivetune.generate;

import static java.util.stream.Collectors.toSet;

import dev.hivetune.catalog.TableName;
import dev.hivetune.rewrite.Excerpt;
import dev.hivetune.syntax.Source;
import dev.hivetune.syntax.tree.Alteration;
import dev.hivetune.syntax.tree.ColumnDefinition;
import dev.hivetune.syntax.tree.Expression;
import dev.hivetune.syntax.tree.Name;
import dev.hivetune.syntax.tree.QualifiedName;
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
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What the DDL says of one table, beyond what the {@link Catalog} keeps.
 *
 * @param formats every format that the table or one of its partitions was given, since old files keep theirs
 * @param layoutColumns the columns that it is bucketed or sorted by
 */
record TableDefinition(
        List<Field> columns,
        List<String> partitionColumns,
        Set<StoredFormat> formats,
        Map<String, String> properties,
        Set<String> layoutColumns,
        List<DeclaredConstraint> constraints) {
    private static final String EXTERNAL = "EXTERNAL";

    /** {@code type} is as written, with the backticks that a struct's fields may need. */
    record Field(String name, String type, Optional<String> comment) {
        static Field of(Source source, ColumnDefinition column) {
            return new Field(
                    column.name().key(), Excerpt.whole(source, column.type().span()), column.comment());
        }
    }

    static TableDefinition of(
            Source source,
            Statement.CreateTable create,
            StoredFormat byDefault,
            Function<QualifiedName, TableName> tables) {
        Map<String, String> properties = merged(create.format().serdeProperties(), create.properties());
        if (create.external()) {
            properties.put(EXTERNAL, "TRUE");
        }
        Stream<DeclaredConstraint> onColumns = Stream.concat(
                        create.columns().stream(), create.partitionColumns().stream())
                .flatMap(column -> DeclaredConstraint.on(column, source, tables));
        Stream<DeclaredConstraint> onTable =
                create.constraints().stream().map(constraint -> DeclaredConstraint.ofTable(constraint, source, tables));
        return new TableDefinition(
                fields(source, create.columns()),
                create.partitionColumns().stream()
                        .map(column -> column.name().key())
                        .toList(),
                Set.of(StoredFormat.of(create.format()).orElse(byDefault)),
                properties,
                layoutColumns(create.bucketing()),
                Stream.concat(onColumns, onTable).toList());
    }

    Optional<Field> column(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }

    List<String> columnNames() {
        return columns.stream().map(Field::name).toList();
    }

    boolean hasProperty(String key, String value) {
        return value.equalsIgnoreCase(properties.get(key));
    }

    boolean isExternal() {
        return hasProperty(EXTERNAL, "true");
    }

    boolean isTransactional() {
        return hasProperty("transactional", "true");
    }

    /** However their types are spelt. */
    boolean hasColumnsOf(TableDefinition other) {
        return partitionColumns.equals(other.partitionColumns) && shape().equals(other.shape());
    }

    private List<String> shape() {
        return columns.stream()
                .map(field -> field.name() + " "
                        + field.type().replaceAll("[\\s`]", "").toLowerCase(Locale.ROOT))
                .toList();
    }

    TableDefinition after(Source source, Statement.AlterTable alter, Function<QualifiedName, TableName> tables) {
        TableDefinition altered = withLayoutAfter(source, alter);
        if (alter.partition().isPresent()) {
            return altered;
        }
        // A column that changes in any way loses its constraints.
        List<String> changed = columns.stream()
                .filter(column -> !altered.columns.contains(column))
                .map(Field::name)
                .toList();
        Stream<DeclaredConstraint> kept = constraints.stream()
                .filter(old -> old.columns().isEmpty() || !changed.containsAll(old.columns()))
                .filter(old -> !isDropped(old, alter.alteration()));
        return new TableDefinition(
                altered.columns,
                partitionColumns,
                altered.formats,
                altered.properties,
                altered.layoutColumns,
                Stream.concat(kept, added(source, alter.alteration(), tables)).toList());
    }

    private static boolean isDropped(DeclaredConstraint constraint, Alteration change) {
        return change instanceof Alteration.DropConstraint drop
                && constraint.name().equals(Optional.of(drop.name().key()));
    }

    private static Stream<DeclaredConstraint> added(
            Source source, Alteration change, Function<QualifiedName, TableName> tables) {
        if (change instanceof Alteration.AddConstraint add) {
            return Stream.of(DeclaredConstraint.ofTable(add.constraint(), source, tables));
        } else if (change instanceof Alteration.ChangeColumn column) {
            return DeclaredConstraint.on(column.column(), source, tables);
        }
        return change instanceof Alteration.AddColumns add
                ? add.columns().stream().flatMap(column -> DeclaredConstraint.on(column, source, tables))
                : Stream.empty();
    }

    private TableDefinition withLayoutAfter(Source source, Statement.AlterTable alter) {
        Alteration change = alter.alteration();
        if (change instanceof Alteration.SetFileFormat format) {
            return alsoIn(Set.of(StoredFormat.of(format.format())));
        }
        if (change instanceof Alteration.SetSerde serde) {
            return alsoIn(Set.of(StoredFormat.ofSerde(serde.serde())));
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
            return new TableDefinition(
                    columns, partitionColumns, formats, properties, layoutColumns(buckets.bucketing()), constraints);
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

    TableDefinition alsoIn(Collection<StoredFormat> others) {
        Set<StoredFormat> all = EnumSet.copyOf(formats);
        all.addAll(others);
        return new TableDefinition(columns, partitionColumns, all, properties, layoutColumns, constraints);
    }

    private TableDefinition withColumns(List<Field> changed) {
        return new TableDefinition(changed, partitionColumns, formats, properties, layoutColumns, constraints);
    }

    private TableDefinition withProperties(Map<String, String> changed) {
        return new TableDefinition(columns, partitionColumns, formats, changed, layoutColumns, constraints);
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
