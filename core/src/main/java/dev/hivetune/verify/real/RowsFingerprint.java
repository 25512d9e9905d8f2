package dev.hivetune.verify.real;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.Result;
import dev.hivetune.sandbox.RowSet;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * What the engine makes of a facet in one pass: the number of rows, and sums over each row's MD5. A sum does not depend
 * on order and, unlike XOR, counts a repeated row each time.
 *
 * @param exact leaves finite floating-point numbers out
 * @param strict includes them to the last bit
 */
record RowsFingerprint(long rows, List<String> exact, List<String> strict) {

    static String query(RowSet rows, Facet facet) {
        List<String> keys = facet.inexact().isEmpty() ? List.of(facet.key()) : List.of(facet.key(), facet.strictKey());
        return "SELECT count(*), %s FROM (SELECT %s FROM (%s) compared%s) hashed"
                .formatted(
                        each(keys, i -> sum("hash" + i, 1) + ", " + sum("hash" + i, 9)),
                        each(keys, i -> "md5(" + keys.get(i) + ") AS hash" + i),
                        rows.query(),
                        facet.lateralViews());
    }

    static RowsFingerprint of(Result answer) {
        List<String> cells = answer.rows().get(0).stream().map(String::valueOf).toList();
        return new RowsFingerprint(
                Long.parseLong(cells.get(0)), cells.subList(1, 3), cells.subList(cells.size() - 2, cells.size()));
    }

    boolean mayEqual(RowsFingerprint other) {
        return rows == other.rows && exact.equals(other.exact);
    }

    /** Of 32 bits, so that two thousand million rows fit in a bigint. */
    private static String sum(String hash, int start) {
        return "sum(CAST(conv(substr(%s, %d, 8), 16, 10) AS bigint))".formatted(hash, start);
    }

    private static String each(List<String> keys, IntFunction<String> item) {
        return IntStream.range(0, keys.size()).mapToObj(item).collect(joining(", "));
    }
}
