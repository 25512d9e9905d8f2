package dev.hivetune.engine.remote.metadata;

import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.engine.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * What the metastore has on one column of a table or a partition.
 *
 * @param bytes of all its values as text
 */
record ColumnFigures(long rows, long nulls, long distinct, double bytes) {
    static final ColumnFigures OF_NO_ROWS = new ColumnFigures(0, 0, 0, 0);

    /** Stands in for the length of a number or a date as text, which the metastore does not keep. */
    private static final double FIXED_WIDTH = 8;

    private static final String NULLS = "num_nulls";

    /** From DESCRIBE FORMATTED of the column. Empty if that has no figures, or none that fit so many rows. */
    static Optional<ColumnFigures> read(Result answer, String column, long rows) {
        Facts figures = figures(answer, column);
        long nulls = figures.count(NULLS).orElse(Long.MAX_VALUE);
        long distinct = figures.count("distinct_count")
                .orElseGet(() -> occurs(figures.count("num_trues")) + occurs(figures.count("num_falses")));
        if (nulls > rows || (distinct == 0 && nulls < rows)) {
            return Optional.empty();
        }
        // Hive's average is over all rows, those with NULL too.
        String average = figures.text("avg_col_len");
        double bytes = average.matches("\\d+(\\.\\d+)?(E-?\\d{1,2})?")
                ? Double.parseDouble(average) * (double) rows
                : FIXED_WIDTH * (double) (rows - nulls);
        return Optional.of(new ColumnFigures(rows, nulls, Math.min(distinct, rows - nulls), bytes));
    }

    /** Like Hive, it takes partitions to have the same values. */
    ColumnFigures plus(ColumnFigures other) {
        return new ColumnFigures(
                rows + other.rows, nulls + other.nulls, Math.max(distinct, other.distinct), bytes + other.bytes);
    }

    ColumnValues values() {
        return new ColumnValues(
                distinct, ColumnValues.share(nulls, rows), ColumnValues.average(bytes, rows), List.of(), false);
    }

    /** Hive 2 prints a column for each figure. Hive 3 and 4 print a row, though Hive 3 still names Hive 2's columns. */
    private static Facts figures(Result answer, String column) {
        Map<String, String> byRow = new HashMap<>();
        Map<String, String> byColumn = new HashMap<>();
        for (List<@Nullable String> row : answer.rows()) {
            byRow.putIfAbsent(Facts.cell(row, 0), Facts.cell(row, 1));
            if (Facts.cell(row, 0).equalsIgnoreCase(column)) {
                for (int i = 0; i < row.size(); i++) {
                    byColumn.putIfAbsent(answer.columns().get(i).name(), Facts.cell(row, i));
                }
            }
        }
        return new Facts(byRow.containsKey("data_type") && byRow.containsKey(NULLS) ? byRow : byColumn);
    }

    private static long occurs(OptionalLong count) {
        return count.orElse(0) > 0 ? 1 : 0;
    }
}
