package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.query.mapping.Arithmetic;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.AggregateOperation;
import dev.hivetune.plan.typed.OrderKey;
import dev.hivetune.plan.typed.WindowCall;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.function.LongFunction;

/** Writes aggregations, over a group or a window, and sort keys. */
record AggregationWriter(TermWriter terms) {
    /** Ten billion decimals of this many digits add up to no more than DuckDB holds. */
    private static final int SAFE_DIGITS = 28;

    String ofGroup(AggregateOperation aggregation) {
        return sql(aggregation, "");
    }

    String window(WindowCall call) {
        StringJoiner window = new StringJoiner(" ", " OVER (", ")");
        if (!call.partitionBy().isEmpty()) {
            window.add(call.partitionBy().stream().map(terms::sql).collect(joining(", ", "PARTITION BY ", "")));
        }
        Optional<WindowCall.Frame> frame = call.frame();
        if (frame.isPresent() && frame.get().measuresValues()) {
            OrderKey key = call.orderBy().get(0);
            RangeMeasure measure = RangeMeasure.of(key, terms.sql(key.term()));
            window.add("ORDER BY " + measure.key() + direction(key)).add(frame(frame.get(), measure.distance()));
        } else {
            window.add(orderBy(call.orderBy()));
            frame.ifPresent(written -> window.add(frame(written, rows -> String.valueOf(Math.abs(rows)))));
        }
        return sql(call.function(), window.toString());
    }

    /** Empty if no key varies: DuckDB would take a constant for a position. */
    String orderBy(List<OrderKey> keys) {
        StringJoiner clause = new StringJoiner(", ", "ORDER BY ", "").setEmptyValue("");
        keys.stream()
                .filter(AggregationWriter::varies)
                .forEach(key -> clause.add(terms.sql(key.term()) + direction(key)));
        return clause.toString();
    }

    private String sql(AggregateOperation aggregation, String over) {
        String arguments = aggregation.arguments().stream().map(terms::sql).collect(joining(", "));
        String list = "(" + (aggregation.distinct() ? "DISTINCT " : "") + arguments + ")" + over;
        String type = Encoding.storedType(aggregation.type());
        String function = aggregation.kind().name().toLowerCase(Locale.ROOT);
        return switch (aggregation.kind()) {
            case COUNT -> arguments.isEmpty() ? "count(*)" + over : "count" + list;
            case SUM -> sum(aggregation, arguments, over);
            case LIST -> {
                String values =
                        "list_filter(coalesce(list(" + arguments + ")" + over + ", []), lambda x: x IS NOT NULL)";
                yield aggregation.distinct() ? firstOfEach(values) : values;
            }
            case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> "CAST(" + function + list + " AS " + type + ")";
            case FIRST_NOT_NULL -> "first_value(" + arguments + " IGNORE NULLS)" + over;
            case LAST_NOT_NULL -> "last_value(" + arguments + " IGNORE NULLS)" + over;
            case MIN, MAX, VAR_POP, VAR_SAMP, PERCENT_RANK, CUME_DIST, LEAD, LAG, FIRST_VALUE, LAST_VALUE ->
                function + list;
        };
    }

    /**
     * DuckDB's own distinct list is in no order, and Hive's set is in the order of first appearance. Restoring that
     * takes a search for each value, so a big set, whose order Hive's shuffle scrambles anyway, stays as it is.
     */
    private static String firstOfEach(String list) {
        return "invoke(lambda l: invoke(lambda d: CASE WHEN len(d) > 1000 THEN d ELSE"
                + " list_select(l, list_sort(list_transform(d, lambda x: list_position(l, x)))) END, list_distinct(l)), "
                + list + ")";
    }

    /** DuckDB fails where a sum overflows. Only huge addends can make it, so those are added where that can be caught. */
    private String sum(AggregateOperation aggregation, String addend, String over) {
        HiveType type = aggregation.type();
        String values = "(" + (aggregation.distinct() ? "DISTINCT " : "") + addend + ")";
        if (type.isIntegral()) {
            return Arithmetic.wrapped("sum" + values + over, type);
        }
        String sum = "sum" + values + over;
        if (aggregation.arguments().get(0).type().size() > SAFE_DIGITS) {
            String isHuge = "abs(" + addend + ") >= 1e" + (SAFE_DIGITS - type.scale());
            sum = "invoke(lambda usual, huge: TRY(list_sum(list_append(huge, usual))), sum" + values + " FILTER (NOT "
                    + isHuge + ")" + over + ", list" + values + " FILTER (" + isHuge + ")" + over + ")";
        }
        return "TRY_CAST(" + sum + " AS " + Encoding.storedType(type) + ")";
    }

    private static boolean varies(OrderKey key) {
        return !(key.term() instanceof Term.Constant);
    }

    private static String direction(OrderKey key) {
        return (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    private static String frame(WindowCall.Frame frame, LongFunction<String> distance) {
        return (frame.rows() ? "ROWS" : "RANGE") + " BETWEEN " + bound(frame.start(), "PRECEDING", distance) + " AND "
                + bound(frame.end(), "FOLLOWING", distance);
    }

    private static String bound(OptionalLong bound, String unbounded, LongFunction<String> distance) {
        if (bound.isEmpty()) {
            return "UNBOUNDED " + unbounded;
        }
        long signed = bound.getAsLong();
        return signed == 0 ? "CURRENT ROW" : distance.apply(signed) + (signed < 0 ? " PRECEDING" : " FOLLOWING");
    }
}
