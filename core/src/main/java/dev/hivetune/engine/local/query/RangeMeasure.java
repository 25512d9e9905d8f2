package dev.hivetune.engine.local.query;

import dev.hivetune.hive.HiveType;
import dev.hivetune.plan.typed.OrderKey;
import java.util.function.LongFunction;

/**
 * The key and the distances of a RANGE. Hive puts each bound between the values at its distance and those further
 * away, so a frame that starts 2 FOLLOWING leaves out the value at 2. Each distance is therefore a little longer.
 */
record RangeMeasure(String key, LongFunction<String> distance) {
    static RangeMeasure of(OrderKey key, String value) {
        HiveType type = key.term().type();
        return switch (type.kind()) {
            case FLOAT, DOUBLE ->
                new RangeMeasure("CAST(" + value + " AS DOUBLE)", amount -> {
                    String sign = (amount < 0) == key.descending() ? "" : "-";
                    String bound = "nextafter(" + value + " + " + sign + Math.abs(amount) + "e0, " + sign + "1e308)";
                    return "coalesce(abs(" + bound + " - " + value + "), 0)";
                });
            // Distances count whole seconds, while peers must have the same nanosecond. Gaps leave room for both.
            case TIMESTAMP ->
                new RangeMeasure(
                        "(" + value + " + (" + value + " - (" + value
                                + " % 1000000000 + 1000000000) % 1000000000) * 3)",
                        amount -> "CAST(" + (Math.abs(amount) * 4 + 2) + "000000000 AS HUGEINT)");
            // Of a distance between decimals, only the whole part counts.
            default -> {
                String number = type.is(HiveType.Kind.DATE) ? value + " - DATE '1970-01-01'" : value;
                String finer = " AS DECIMAL(38," + (type.scale() + 1) + "))";
                yield new RangeMeasure(
                        "CAST(" + number + finer,
                        amount -> "CAST('" + Math.abs(amount) + "." + "9".repeat(type.scale()) + "5'" + finer);
            }
        };
    }
}
