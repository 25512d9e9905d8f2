package dev.hivetune.verify.real;

import static java.util.stream.Collectors.joining;

import dev.hivetune.sandbox.RowSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Queries for the rows that have no partner on the other side. Rows that agree in all but their floating-point numbers
 * are sorted by those, and paired in that order. So each number is held to its tolerance by itself: nothing is rounded,
 * and there is no border at which two close numbers fall apart.
 */
record Pairing(RowSet first, RowSet second, Facet facet) {

    /** Yields a row just if the sides differ by more than rounding. */
    String anyUnpaired() {
        return "SELECT side FROM (%s) unpaired LIMIT 1".formatted(beyondRounding(keyed(List.of()), List.of()));
    }

    /** Yields the side, 1 or 2, then the row, then two columns that only sort. */
    String examples(int most) {
        List<String> columns = RowSet.columns(first.types().size());
        // Exact twins go first, or one missing row would shift the pairs after it.
        String rest = unpaired(keyed(columns), columns, "strict_key", "strict_key", List.of());
        return "SELECT side, %s, row_key, place FROM (%s) unpaired ORDER BY row_key, place, side LIMIT %d"
                .formatted(
                        String.join(", ", columns),
                        facet.inexact().isEmpty() ? rest : beyondRounding(rest, columns),
                        most);
    }

    private String keyed(List<String> carried) {
        List<String> items =
                new ArrayList<>(List.of("side", facet.key() + " AS row_key", facet.strictKey() + " AS strict_key"));
        items.addAll(carried);
        items.addAll(eachNumber(i -> facet.inexact().get(i).value() + " AS number" + i));
        String columns = String.join(", ", RowSet.columns(first.types().size()));
        return "SELECT %s FROM (SELECT 1 AS side, %2$s FROM (%3$s) one UNION ALL SELECT 2 AS side, %2$s FROM (%4$s) other) sides%5$s"
                .formatted(String.join(", ", items), columns, first.query(), second.query(), facet.lateralViews());
    }

    /**
     * Sorts by one blend of all the numbers. Column by column, a rounding error in the first would outweigh a real
     * difference in the second, and pair the wrong rows.
     */
    private String beyondRounding(String input, List<String> carried) {
        String blend = String.join(
                " + ",
                eachNumber(
                        i -> "%sD * sign(number%2$d) * ln(1 + abs(number%2$d))".formatted(Math.sqrt(Math.PI + i), i)));
        List<String> gaps =
                eachNumber(i -> """
                max(number%1$d) OVER pair - min(number%1$d) OVER pair \
                > %2$sD * greatest(CAST(1 AS double), abs(number%1$d))""".formatted(i, facet.inexact().get(i).tolerance()));
        return unpaired(input, carried, "row_key", blend, gaps);
    }

    /** Numbers the rows of each key on each side, and keeps those whose number is on one side only or shows a gap. */
    private String unpaired(String input, List<String> carried, String key, String order, List<String> gaps) {
        String columns = Stream.of(List.of("side", "row_key", "strict_key"), carried, eachNumber(i -> "number" + i))
                .flatMap(List::stream)
                .collect(joining(", "));
        String apart = Stream.concat(Stream.of("count(*) OVER pair < 2"), gaps.stream())
                .collect(joining(" OR "))
                .replace("OVER pair", "OVER (PARTITION BY " + key + ", place)");
        return """
                SELECT %1$s, place FROM (SELECT %1$s, place, %5$s AS apart FROM (
                  SELECT %1$s, row_number() OVER (PARTITION BY %2$s, side ORDER BY %3$s) AS place FROM (%4$s) keyed
                ) numbered) paired WHERE apart""".formatted(columns, key, order, input, apart);
    }

    private List<String> eachNumber(IntFunction<String> item) {
        return IntStream.range(0, facet.inexact().size()).mapToObj(item).toList();
    }
}
