package dev.hivetune.engine.remote.metadata;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.TableStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * A table's size, and the descriptions that it was taken from.
 *
 * @param pieces the table itself or all its partitions; none if some partition was not described
 */
record Measured(TableStatistics table, List<Piece> pieces) {
    /** Each costs a round trip for every column. */
    private static final int MERGED_PARTITIONS = 100;

    /** {@code clause} names a partition, or is empty for the whole table. */
    record Piece(String clause, Description description, TableStatistics.Size size) {
        long rows() {
            return size.rows().orElse(0);
        }
    }

    /** Only the last {@code limit} partitions are asked about, one at a time. The others' sizes are unknown. */
    static Measured of(Inquiry inquiry, TableStatistics schema, Description description, int limit) {
        if (!description.isItsFolder()) {
            return new Measured(schema, List.of());
        }
        if (!schema.partitionColumns().isEmpty()) {
            return partitioned(inquiry, schema, description, limit);
        }
        TableStatistics.Size size = description.isTransactional()
                ? new TransactionalSizes(inquiry, schema.name()).of(description, "")
                : description.withRowsIfCurrent(inquiry.filesNow(schema.name(), ""));
        if (size.bytes().isEmpty()) {
            inquiry.reportGap(schema.name(), "the server did not tell its size");
        }
        return new Measured(schema.withSizes(size, List.of()), List.of(new Piece("", description, size)));
    }

    private static Measured partitioned(Inquiry inquiry, TableStatistics schema, Description description, int limit) {
        TableName name = schema.name();
        inquiry.use(name.database());
        TableStatistics.Size everything = inquiry.filesNow(name, "");
        BiFunction<Description, String, TableStatistics.Size> sizes = description.isTransactional()
                ? new TransactionalSizes(inquiry, name)::of
                : plainSizes(inquiry, name, description.hasRecorded(everything));
        List<Inquiry.Part> parts = inquiry.partitions(name);
        List<TableStatistics.Partition> partitions = new ArrayList<>();
        List<Piece> pieces = new ArrayList<>();
        for (Inquiry.Part part : parts) {
            boolean asked = parts.size() - partitions.size() <= limit;
            Optional<Piece> piece = (asked ? inquiry.describe(name, part) : Optional.<Description>empty()).map(own -> {
                String clause = part.clause().orElseThrow();
                return new Piece(clause, own, sizes.apply(own, clause));
            });
            piece.ifPresent(pieces::add);
            partitions.add(new TableStatistics.Partition(
                    part.values(), piece.map(Piece::size).orElse(TableStatistics.Size.UNKNOWN)));
        }
        long unsized = Math.min(parts.size(), limit)
                - pieces.stream()
                        .filter(piece -> piece.size().bytes().isPresent())
                        .count();
        if (unsized > 0) {
            inquiry.reportGap(name, "the server did not tell the size of " + unsized + " of its partitions");
        }
        if (pieces.size() < parts.size()) {
            TableStatistics.Size whole =
                    description.isTransactional() ? TransactionalSizes.unlisted(description, everything) : everything;
            return new Measured(schema.withSizes(description.withRowsIfCurrent(whole), partitions), List.of());
        }
        return new Measured(schema.withSizes(TableStatistics.Size.sum(partitions), partitions), pieces);
    }

    /** While the whole table is as large as recorded, no partition's folder need be listed. */
    private static BiFunction<Description, String, TableStatistics.Size> plainSizes(
            Inquiry inquiry, TableName table, boolean unchanged) {
        return (partition, clause) -> partition.withRowsIfCurrent(
                unchanged && partition.recordedSize().bytes().isPresent()
                        ? partition.recordedSize()
                        : inquiry.filesNow(table, clause));
    }

    /** The metastore's figures for a column, if they are as current as the count of rows. */
    Optional<ColumnValues> values(Inquiry inquiry, TableStatistics.Attribute column) {
        long rows = table.size().rows().orElse(0);
        List<Piece> filled = pieces.stream().filter(piece -> piece.rows() > 0).toList();
        if (rows == 0
                || !column.isComparable()
                || filled.isEmpty()
                || !filled.stream().allMatch(piece -> piece.description().isMarkedAccurate(column.name()))) {
            return Optional.empty();
        }
        Optional<ColumnFigures> figures = inquiry.columnFigures(table.name(), "", column.name(), rows)
                .or(() -> merged(inquiry, filled, column.name()));
        if (figures.isEmpty()) {
            inquiry.reportGap(
                    table.name(), "the column " + column.name() + " was analyzed, but its figures could not be read");
        }
        return figures.map(ColumnFigures::values);
    }

    /** A metastore merges its partitions' figures itself only where it may use direct SQL. */
    private Optional<ColumnFigures> merged(Inquiry inquiry, List<Piece> partitions, String column) {
        if (table.partitionColumns().isEmpty() || partitions.size() > MERGED_PARTITIONS) {
            return Optional.empty();
        }
        Optional<ColumnFigures> sum = Optional.of(ColumnFigures.OF_NO_ROWS);
        for (Piece partition : partitions) {
            sum = sum.flatMap(
                    before -> inquiry.columnFigures(table.name(), partition.clause(), column, partition.rows())
                            .map(before::plus));
        }
        return sum;
    }
}
