package dev.hivetune.cost;

import dev.hivetune.catalog.statistics.TableStatistics;
import java.util.Collection;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One scan of a table that has statistics: the partitions that its filters leave, and the width of its columns. */
public final class TableRead {
    /** How much smaller ORC and Parquet files are than their rows, where no scan has measured the rows. */
    private static final double COMPRESSION = 10;

    /** Of a column that no scan has measured. */
    private static final double GUESSED_BYTES = 16;

    private static final Set<String> COLUMNAR = Set.of("orc", "parquet");

    private final TableStatistics table;
    private final double[] chances;

    /** {@code chances} has one entry for each partition. */
    TableRead(TableStatistics table, double[] chances) {
        this.table = table;
        this.chances = chances;
    }

    public boolean isColumnar() {
        return COLUMNAR.contains(table.format());
    }

    public double diskBytes() {
        return total(TableStatistics.Size::bytes);
    }

    public double rows() {
        return total(size -> size.rows().isPresent() ? size.rows().getAsLong() : size.bytes() * rowsPerByte());
    }

    /** The partitions that either of two scans with different filters reads. Those that are only guessed count as apart. */
    public TableRead or(TableRead other) {
        return new TableRead(
                table,
                IntStream.range(0, chances.length)
                        .mapToDouble(i -> Math.min(1, chances[i] + other.chances[i]))
                        .toArray());
    }

    /** Of a whole row. */
    public double rowBytes() {
        return Math.max(1, table.columns().stream().mapToDouble(this::bytesOf).sum());
    }

    /** Of those columns that are stored in the files. */
    public double rowBytes(Collection<String> columns) {
        return Math.max(
                1,
                table.columns().stream()
                        .filter(column -> columns.contains(column.name()))
                        .mapToDouble(this::bytesOf)
                        .sum());
    }

    private double bytesOf(TableStatistics.Attribute column) {
        return column.values().map(values -> values.averageBytes() + 1).orElseGet(this::averageColumnBytes);
    }

    private double averageColumnBytes() {
        long rows = table.size().rows().orElse(0);
        return rows == 0 || isColumnar()
                ? GUESSED_BYTES
                : (double) table.size().bytes() / rows / table.columns().size();
    }

    private double rowsPerByte() {
        TableStatistics.Size size = table.size();
        return size.rows().isPresent()
                ? (double) size.rows().getAsLong() / Math.max(1, size.bytes())
                : (isColumnar() ? COMPRESSION : 1) / rowBytes();
    }

    private double total(ToDoubleFunction<TableStatistics.Size> amount) {
        return table.partitions().isEmpty()
                ? amount.applyAsDouble(table.size())
                : IntStream.range(0, chances.length)
                        .mapToDouble(i -> chances[i]
                                * amount.applyAsDouble(table.partitions().get(i).size()))
                        .sum();
    }
}
