package dev.hivetune.verify.result;

import dev.hivetune.hive.HiveValues;
import dev.hivetune.verify.table.Row;
import dev.hivetune.verify.table.RowType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One result, or the final contents of one table.
 *
 * @param ties the sizes of the runs of rows whose order among themselves is open; without ORDER BY, one run of all
 */
public record Output(RowType shape, List<Row> rows, List<Integer> ties) {
    /** Sums of doubles come out a little differently in another order. */
    public static final double DOUBLE_TOLERANCE = 1e-9;

    public static final double FLOAT_TOLERANCE = 1e-6;

    public static Output unordered(RowType shape, List<Row> rows) {
        return new Output(shape, rows, List.of(rows.size()));
    }

    /** Whether the other has these rows, in an order that this one's ORDER BY allows. */
    public boolean admits(Output other) {
        if (rows.size() != other.rows.size() || (!rows.isEmpty() && shape.size() != other.shape.size())) {
            return false;
        }
        int start = 0;
        for (int size : ties) {
            if (!sameRows(rows.subList(start, start + size), other.rows.subList(start, start + size), other.shape)) {
                return false;
            }
            start += size;
        }
        return true;
    }

    public boolean hasRowsOf(Output other) {
        return unordered(shape, rows).admits(other);
    }

    private boolean sameRows(List<Row> own, List<Row> others, RowType otherShape) {
        List<Row> unmatched = new ArrayList<>(others);
        Map<Row, Integer> exact = new HashMap<>();
        own.forEach(row -> exact.merge(row, 1, Integer::sum));
        unmatched.removeIf(row -> exact.getOrDefault(row, 0) > 0 && exact.merge(row, -1, Integer::sum) >= 0);
        for (Map.Entry<Row, Integer> left : exact.entrySet()) {
            for (int copy = 0; copy < left.getValue(); copy++) {
                Optional<Row> near = unmatched.stream()
                        .filter(row -> isNear(left.getKey(), row, otherShape))
                        .findFirst();
                if (near.isEmpty()) {
                    return false;
                }
                unmatched.remove(near.get());
            }
        }
        return true;
    }

    private boolean isNear(Row own, Row other, RowType otherShape) {
        return IntStream.range(0, shape.size())
                .allMatch(i -> (shape.type(i).equals(otherShape.type(i)) || own.get(i) == null || other.get(i) == null)
                        ? isNear(own.get(i), other.get(i))
                        : HiveValues.text(shape.type(i), own.get(i))
                                .equals(HiveValues.text(otherShape.type(i), other.get(i))));
    }

    private static boolean isNear(@Nullable Object left, @Nullable Object right) {
        if ((left instanceof Double || left instanceof Float) && right instanceof Number other) {
            double a = ((Number) left).doubleValue();
            double b = other.doubleValue();
            double allowed = (left instanceof Float ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE)
                    * Math.max(1, Math.min(Math.abs(a), Math.abs(b)));
            return left.equals(right) || (Double.isFinite(allowed) && Math.abs(a - b) <= allowed);
        }
        if (left instanceof List<?> these && right instanceof List<?> those) {
            return these.size() == those.size()
                    && IntStream.range(0, these.size()).allMatch(i -> isNear(these.get(i), those.get(i)));
        }
        if (left instanceof Map<?, ?> these && right instanceof Map<?, ?> those) {
            return these.keySet().equals(those.keySet())
                    && these.keySet().stream().allMatch(key -> isNear(these.get(key), those.get(key)));
        }
        return Objects.deepEquals(left, right);
    }
}
