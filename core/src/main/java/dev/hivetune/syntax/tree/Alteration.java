package dev.hivetune.syntax.tree;

import dev.hivetune.syntax.Span;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What an ALTER TABLE or ALTER VIEW changes. */
public sealed interface Alteration {
    /** Another SerDe may report other columns than the declared ones. */
    default boolean mayChangeColumns() {
        return this instanceof AddColumns
                || this instanceof ChangeColumn
                || this instanceof RetypePartitionColumn
                || this instanceof SetSerde;
    }

    record RenameTable(QualifiedName to) implements Alteration {}

    record RenamePartition(PartitionSpec to) implements Alteration {}

    record AddColumns(List<ColumnDefinition> columns, boolean replace, boolean cascade) implements Alteration {}

    record ChangeColumn(Name old, ColumnDefinition column, boolean first, Optional<Name> after, boolean cascade)
            implements Alteration {}

    record RetypePartitionColumn(ColumnDefinition column) implements Alteration {}

    record AddPartitions(List<NewPartition> partitions, boolean ifNotExists) implements Alteration {}

    record NewPartition(PartitionSpec spec, Optional<String> location) {}

    record DropPartitions(List<PartitionSpec> partitions, boolean ifExists) implements Alteration {}

    record AddConstraint(Constraint constraint) implements Alteration {}

    record DropConstraint(Span span, Name name) implements Alteration {}

    /** Of the table, or with {@code ofSerde} of its SerDe. */
    record SetProperties(Map<String, String> properties, boolean ofSerde) implements Alteration {}

    record UnsetProperties(List<String> keys, boolean ofSerde, boolean ifExists) implements Alteration {}

    record SetSerde(String serde, Map<String, String> properties) implements Alteration {}

    record SetFileFormat(StorageFormat.FileFormat format) implements Alteration {}

    record SetLocation(String location) implements Alteration {}

    /** Empty for NOT CLUSTERED. */
    record SetBuckets(Optional<Statement.CreateTable.Bucketing> bucketing) implements Alteration {}

    /** INTO … BUCKETS alone, or without a count NOT SORTED. */
    record AdjustBuckets(Optional<Expression> count) implements Alteration {}

    record ExchangePartition(PartitionSpec partition, QualifiedName from) implements Alteration {}

    /** A change that leaves the table's name and columns as they are, such as CONCATENATE. */
    record Other(Span span) implements Alteration {}
}
