package dev.hivetune.engine.remote.metadata;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.TableStatistics;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A table's size, and the descriptions that it was taken from.
 *
 * @param descriptions of the table itself or of all its partitions; none if some partition was not described
 */
record Measured(TableStatistics table, List<Description> descriptions) {
    /** Stands in for the length of a number or a date as text, which the metastore does not keep. */
    private static final double FIXED_WIDTH = 8;

    /** Only the last {@code limit} partitions are asked about, one at a time. The others' sizes are unknown. */
    static Measured of(Inquiry inquiry, TableStatistics schema, Description description, int limit) {
        TableName name = schema.name();
        TableStatistics.Size now =
                description.isItsFolder() ? inquiry.filesNow(name, "") : TableStatistics.Size.UNKNOWN;
        if (schema.partitionColumns().isEmpty() || !description.isItsFolder()) {
            return new Measured(schema.withSizes(description.withRowsIfCurrent(now), List.of()), List.of(description));
        }
        boolean unchanged = now.bytes().isPresent()
                && now.bytes().equals(description.recordedSize().bytes());
        List<Inquiry.Part> parts = inquiry.partitions(name);
        List<TableStatistics.Partition> partitions = new ArrayList<>();
        List<Description> described = new ArrayList<>();
        for (Inquiry.Part part : parts) {
            boolean asked = parts.size() - partitions.size() <= limit;
            Optional<Description> own = asked ? inquiry.describe(name, part) : Optional.empty();
            TableStatistics.Size size = TableStatistics.Size.UNKNOWN;
            if (own.isPresent()) {
                described.add(own.get());
                TableStatistics.Size recorded = own.get().recordedSize();
                boolean current = unchanged && recorded.bytes().isPresent();
                size = own.get()
                        .withRowsIfCurrent(
                                current
                                        ? recorded
                                        : inquiry.filesNow(name, part.clause().orElseThrow()));
            }
            partitions.add(new TableStatistics.Partition(part.values(), size));
        }
        if (described.size() < parts.size()) {
            return new Measured(schema.withSizes(description.withRowsIfCurrent(now), partitions), List.of());
        }
        return new Measured(schema.withSizes(TableStatistics.Size.sum(partitions), partitions), described);
    }

    /** The metastore's figures for a column, if they are as current as the count of rows. */
    Optional<ColumnValues> values(Inquiry inquiry, TableStatistics.Attribute column) {
        long rows = table.size().rows().orElse(0);
        if (rows == 0
                || !column.isComparable()
                || descriptions.isEmpty()
                || !descriptions.stream().allMatch(description -> description.isMarkedAccurate(column.name()))) {
            return Optional.empty();
        }
        Facts figures = inquiry.columnFigures(table.name(), column.name());
        long distinct = figures.count("distinct_count").orElse(0);
        long nulls = figures.count("num_nulls").orElse(Long.MAX_VALUE);
        if (nulls > rows || (distinct == 0 && nulls < rows)) {
            return Optional.empty();
        }
        String length = figures.text("avg_col_len");
        double width = length.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(length) : FIXED_WIDTH;
        return Optional.of(new ColumnValues(
                Math.min(distinct, rows - nulls),
                ColumnValues.share(nulls, rows),
                ColumnValues.average(width * (double) (rows - nulls), rows),
                List.of(),
                false));
    }
}
