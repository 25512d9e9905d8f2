package dev.hivetune.cost;

import dev.hivetune.syntax.Span;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * All the operators of one kind in a statement or a job, as a reason for its cost.
 *
 * @param count how often they run; one in a CTE runs once for each reader
 * @param rows that they handle together
 */
public record CostDriver(Kind kind, double count, double rows, Operation largest) {
    public enum Kind {
        SCAN("a scan", "scans"),
        JOIN("a join", "joins"),
        MULTIPLYING_JOIN("a join that may multiply rows", "joins that may multiply rows"),
        NESTED_LOOP("a join without an equality", "joins without an equality"),
        EXPANDING_AGGREGATION("an aggregation", "aggregations"),
        WINDOW("a window", "windows"),
        LATERAL_VIEW("a lateral view", "lateral views");

        private final String one;
        private final String several;

        Kind(String one, String several) {
            this.one = one;
            this.several = several;
        }
    }

    /**
     * One operator.
     *
     * @param detail a scan's table, or what makes an aggregation copy its rows; otherwise empty
     * @param clauses its own in the file, without the queries that it reads; the first is on {@code line}
     */
    public record Operation(double rows, String detail, int line, List<Span> clauses) {}

    /** One for each kind, that with most rows first. */
    public static List<CostDriver> summed(Stream<CostDriver> drivers) {
        Map<Kind, CostDriver> sums = new EnumMap<>(Kind.class);
        drivers.forEach(driver -> sums.merge(driver.kind, driver, CostDriver::plus));
        return sums.values().stream()
                .sorted(Comparator.comparingDouble(CostDriver::rows).reversed())
                .toList();
    }

    /** As in {@code 3 scans, the largest of web.visits (line 12)}. By shape, only an aggregation can be told to be the largest. */
    public String text(boolean isMeasured) {
        String line = "line " + largest.line;
        String detail = largest.detail.isEmpty() ? "" : (kind == Kind.SCAN ? " of " : " with ") + largest.detail;
        if (count == 1) {
            return kind.one + detail + " (" + line + ")";
        }
        String all = String.format(Locale.ROOT, "%,.0f %s", count, kind.several);
        if (detail.isEmpty()) {
            return all + (isMeasured ? " (the largest at " : " (one at ") + line + ")";
        }
        return all + (kind == Kind.SCAN && !isMeasured ? ", including " + largest.detail : ", the largest" + detail)
                + " (" + line + ")";
    }

    private CostDriver plus(CostDriver other) {
        return new CostDriver(
                kind,
                Math.min(Volume.MOST, count + other.count),
                Math.min(Volume.MOST, rows + other.rows),
                other.largest.rows > largest.rows ? other.largest : largest);
    }
}
