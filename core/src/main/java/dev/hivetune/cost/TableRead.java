package dev.hivetune.cost;

import dev.hivetune.catalog.Settings;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.syntax.tree.Expression;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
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
    private final long tableBytes;

    /** Partitions of unknown size share what the others leave of the table. */
    private final double bytesOfUnmeasured;

    /** The table's bytes must be known. {@code chances} has one entry for each partition. */
    TableRead(TableStatistics table, double[] chances) {
        this.table = table;
        this.chances = chances;
        this.tableBytes = table.size().bytes().orElseThrow();
        LongSummaryStatistics measured = table.partitions().stream()
                .flatMapToLong(partition -> partition.size().bytes().stream())
                .summaryStatistics();
        this.bytesOfUnmeasured = (double) Math.max(0, tableBytes - measured.getSum())
                / (double) Math.max(1, table.partitions().size() - measured.getCount());
    }

    /** Empty if the table's size is not known. {@code pruning} are conditions on its partition keys. */
    static Optional<TableRead> of(TableStatistics table, List<Expression> pruning, Usage usage, Settings settings) {
        return table.size().bytes().isPresent()
                ? Optional.of(new TableRead(table, new PartitionFilter(usage, settings, table).chances(pruning)))
                : Optional.empty();
    }

    static boolean isColumnar(String format) {
        return COLUMNAR.contains(format);
    }

    public boolean isColumnar() {
        return isColumnar(table.format());
    }

    public double diskBytes() {
        return total(this::bytesOnDisk);
    }

    public double rows() {
        return total(size -> size.rows().isPresent() ? size.rows().getAsLong() : bytesOnDisk(size) * rowsPerByte());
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

    private double bytesOnDisk(TableStatistics.Size size) {
        return size.bytes().isPresent() ? (double) size.bytes().getAsLong() : bytesOfUnmeasured;
    }

    private double bytesOf(TableStatistics.Attribute column) {
        return column.values().map(values -> values.averageBytes() + 1).orElseGet(this::averageColumnBytes);
    }

    private double averageColumnBytes() {
        long rows = table.size().rows().orElse(0);
        return rows == 0 || isColumnar()
                ? GUESSED_BYTES
                : (double) tableBytes / rows / table.columns().size();
    }

    private double rowsPerByte() {
        TableStatistics.Size size = table.size();
        return size.rows().isPresent()
                ? (double) size.rows().getAsLong() / Math.max(1, tableBytes)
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
