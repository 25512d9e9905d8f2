package dev.hivetune.engine.local.query;

import static java.util.stream.Collectors.joining;

import dev.hivetune.engine.local.duck.Encoding;
import dev.hivetune.hive.HiveType;
import dev.hivetune.hive.HiveValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A query in DuckDB's SQL, for the session that it was compiled for.
 *
 * @param storedSql yields the columns {@code c0}, {@code c1} and so on in their stored encoding, in the query's order
 * @param names as Hive names the result's columns, without a table's prefix
 * @param hiveCalls a line for each function in the SQL that goes through Hive's classes
 * @param unpadded the positions of the chars that are shown without their padding
 */
public record CompiledQuery(
        String storedSql, List<String> names, List<HiveType> types, List<String> hiveCalls, Set<Integer> unpadded) {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");

    public CompiledQuery(String storedSql, List<String> names, List<HiveType> types, List<String> hiveCalls) {
        this(storedSql, names, types, hiveCalls, Set.of());
    }

    /** A cell as beeline prints it. */
    public String text(int column, @Nullable Object value) {
        return HiveValues.text(unpadded.contains(column) ? HiveType.STRING : types.get(column), value);
    }

    /** The same rows in their wire form, which {@code DuckSession} reads. */
    public String sql() {
        if (types.stream().noneMatch(HiveType::isComplex)) {
            return storedSql;
        }
        return IntStream.range(0, types.size())
                .mapToObj(i -> Encoding.toWire(types.get(i), "c" + i))
                .collect(joining(", ", "SELECT ", "\nFROM (" + storedSql + ")"));
    }

    /** The lines that EXPLAIN shows. */
    public List<String> explanation() {
        List<String> lines = new ArrayList<>(List.of("DuckDB SQL:"));
        int depth = 1;
        for (String line : storedSql.lines().toList()) {
            lines.add("  ".repeat(Math.max(1, depth)) + line);
            depth += QUOTED.matcher(line)
                    .replaceAll("")
                    .chars()
                    .map(next -> next == '(' ? 1 : next == ')' ? -1 : 0)
                    .sum();
        }
        lines.add(hiveCalls.isEmpty() ? "No call goes through Hive's classes." : "Calls through Hive's classes:");
        hiveCalls.forEach(call -> lines.add("  " + call));
        return lines;
    }
}
