package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.engine.local.query.mapping.Arithmetic;
import dev.hivetune.hive.Term;
import dev.hivetune.plan.typed.Aggregation;
import dev.hivetune.plan.typed.OrderKey;
import dev.hivetune.plan.typed.WindowCall;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;

/** Writes aggregations, over a group or a window, and sort keys. */
record AggregationWriter(TermWriter terms) {
    String ofGroup(Aggregation aggregation) {
        return sql(aggregation, "");
    }

    String window(WindowCall call) {
        StringJoiner window = new StringJoiner(" ", " OVER (", ")");
        if (!call.partitionBy().isEmpty()) {
            window.add(call.partitionBy().stream().map(terms::sql).collect(joining(", ", "PARTITION BY ", "")));
        }
        Optional<WindowCall.Frame> measuring = call.frame().filter(WindowCall.Frame::measuresValues);
        if (measuring.isPresent()) {
            OrderKey key = call.orderBy().get(0);
            window.add("ORDER BY " + measure(key.term()) + direction(key));
        } else if (call.orderBy().stream().anyMatch(AggregationWriter::varies)) {
            window.add(orderBy(call.orderBy()));
        }
        call.frame()
                .ifPresent(frame -> window.add((frame.rows() ? "ROWS" : "RANGE") + " BETWEEN "
                        + bound(frame.start(), "PRECEDING") + " AND " + bound(frame.end(), "FOLLOWING")));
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

    private String sql(Aggregation aggregation, String over) {
        String arguments = aggregation.arguments().stream().map(terms::sql).collect(joining(", "));
        String list = "(" + (aggregation.distinct() ? "DISTINCT " : "") + arguments + ")" + over;
        String type = Encoding.storedType(aggregation.type());
        String function = aggregation.kind().name().toLowerCase(Locale.ROOT);
        return switch (aggregation.kind()) {
            case COUNT -> arguments.isEmpty() ? "count(*)" + over : "count" + list;
            case SUM ->
                aggregation.type().isIntegral()
                        ? Arithmetic.wrapped("sum" + list, aggregation.type())
                        : "TRY_CAST(sum" + list + " AS " + type + ")";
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

    /** A key as a number that a RANGE's distance can be added to without overflow. */
    private String measure(Term key) {
        String value = terms.sql(key);
        return switch (key.type().kind()) {
            case DATE -> "(" + value + " - DATE '1970-01-01')";
            // Hive tells peers apart by the nanosecond but measures in whole seconds, which no single key can do.
            case TIMESTAMP ->
                "invoke(lambda n: CASE WHEN n % 1000000000 <> 0 THEN error('a RANGE over timestamps with fractions of a"
                        + " second is not supported') ELSE n // 1000000000 END, " + value + ")";
            case DECIMAL -> "CAST(" + value + " AS DECIMAL(38," + key.type().scale() + "))";
            default -> "CAST(" + value + " AS " + (key.type().isFloating() ? "DOUBLE" : "HUGEINT") + ")";
        };
    }

    private static boolean varies(OrderKey key) {
        return !(key.term() instanceof Term.Constant);
    }

    private static String direction(OrderKey key) {
        return (key.descending() ? " DESC" : "") + (key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }

    private static String bound(OptionalLong distance, String unbounded) {
        if (distance.isEmpty()) {
            return "UNBOUNDED " + unbounded;
        }
        long rows = distance.getAsLong();
        return rows == 0 ? "CURRENT ROW" : Math.abs(rows) + (rows < 0 ? " PRECEDING" : " FOLLOWING");
    }
}
