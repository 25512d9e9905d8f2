package dev.hivetune.catalog.statistics;

import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One table's schema and size.
 *
 * @param format such as {@code text}, {@code orc} or {@code parquet}
 */
public record TableStatistics(
        TableName name,
        String format,
        Size size,
        List<Attribute> columns,
        List<Attribute> partitionColumns,
        List<Partition> partitions) {
    /** {@code bytes} are those on disk. Rows are counted only by a scan. */
    public record Size(long files, long bytes, OptionalLong rows) {
        public Size withRows(long counted) {
            return new Size(files, bytes, OptionalLong.of(counted));
        }
    }

    public record Attribute(String name, String type, Optional<ColumnValues> values) {}

    /** {@code values} has one entry for each partition column. */
    public record Partition(List<String> values, Size size) {}

    public Optional<Attribute> column(String column) {
        return Stream.concat(columns.stream(), partitionColumns.stream())
                .filter(attribute -> attribute.name().equals(column))
                .findFirst();
    }

    /** Stands in for the table's DDL. */
    public Table definition() {
        return new Table(declared(columns), declared(partitionColumns), false, Optional.empty());
    }

    private static List<Table.Attribute> declared(List<Attribute> attributes) {
        return attributes.stream()
                .map(attribute -> new Table.Attribute(attribute.name(), Optional.of(attribute.type())))
                .toList();
    }
}
