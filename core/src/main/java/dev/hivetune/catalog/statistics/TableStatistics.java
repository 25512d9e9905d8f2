package dev.hivetune.catalog.statistics;

import dev.hivetune.catalog.StorageKind;
import dev.hivetune.catalog.Table;
import dev.hivetune.catalog.TableName;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
    /** {@code bytes} are those on disk. What is empty is unknown. */
    public record Size(OptionalLong files, OptionalLong bytes, OptionalLong rows) {
        public static final Size UNKNOWN = new Size(OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty());

        /** A sum is unknown if any of its terms is. */
        public static Size sum(List<Partition> parts) {
            return new Size(sum(parts, Size::files), sum(parts, Size::bytes), sum(parts, Size::rows));
        }

        public Size withRows(long counted) {
            return new Size(files, bytes, OptionalLong.of(counted));
        }

        private static OptionalLong sum(List<Partition> parts, Function<Size, OptionalLong> amount) {
            List<OptionalLong> terms =
                    parts.stream().map(Partition::size).map(amount).toList();
            return terms.stream().allMatch(OptionalLong::isPresent)
                    ? OptionalLong.of(
                            terms.stream().flatMapToLong(OptionalLong::stream).sum())
                    : OptionalLong.empty();
        }
    }

    public record Attribute(String name, String type, Optional<ColumnValues> values) {
        /** False for a column that nobody joins or groups by, such as a map. */
        public boolean isComparable() {
            return !type.equals("binary") && !type.contains("<");
        }
    }

    /** {@code values} has one entry for each partition column. */
    public record Partition(List<String> values, Size size) {}

    public static TableStatistics unmeasured(
            TableName name, String format, List<Attribute> columns, List<Attribute> partitionColumns) {
        return new TableStatistics(name, format, Size.UNKNOWN, columns, partitionColumns, List.of());
    }

    public Optional<Attribute> column(String column) {
        return Stream.concat(columns.stream(), partitionColumns.stream())
                .filter(attribute -> attribute.name().equals(column))
                .findFirst();
    }

    public TableStatistics withSizes(Size whole, List<Partition> parts) {
        return new TableStatistics(name, format, whole, columns, partitionColumns, parts);
    }

    public TableStatistics withValues(Function<Attribute, Optional<ColumnValues>> values) {
        UnaryOperator<List<Attribute>> measured = attributes -> attributes.stream()
                .map(column -> new Attribute(column.name(), column.type(), values.apply(column)))
                .toList();
        return new TableStatistics(
                name, format, size, measured.apply(columns), measured.apply(partitionColumns), partitions);
    }

    /** Stands in for the table's DDL. */
    public Table definition() {
        return new Table(declared(columns), declared(partitionColumns), false, Optional.empty())
                .storedAs(StorageKind.named(format));
    }

    private static List<Table.Attribute> declared(List<Attribute> attributes) {
        return attributes.stream()
                .map(attribute -> new Table.Attribute(attribute.name(), Optional.of(attribute.type())))
                .toList();
    }
}
