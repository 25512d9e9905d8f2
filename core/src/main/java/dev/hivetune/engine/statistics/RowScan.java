package dev.hivetune.engine.statistics;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.hivetune.catalog.TableName;
import dev.hivetune.catalog.statistics.ColumnValues;
import dev.hivetune.catalog.statistics.TableStatistics;
import dev.hivetune.syntax.tree.Name;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Measures a table by reading its rows. Every query spreads over all reducers, and returns about a hundred rows a column.
 *
 * @param columnsAtOnce how many columns one pass measures: many where reading is what costs, or else one
 */
public record RowScan(SurveySession session, int columnsAtOnce) {
    private static final int HEAVY_KEYS = 5;

    /** A lighter key cannot hold up a reducer. */
    private static final double LEAST_SHARE = 0.01;

    /** Each heavy key is a row, NULL is one, and all other keys together are one. */
    private static final String SUMMARY = """
            SELECT place, heavy, absent, count(*), sum(n), sum(n * width)
            FROM (SELECT place, if(n >= %s, spelt, NULL) AS heavy, spelt IS NULL AS absent, n, octet_length(spelt) AS width
                  FROM (%s) counted) classed
            GROUP BY place, heavy, absent
            """;

    private record Group(int place, Optional<String> heavy, boolean absent, long keys, long rows, long bytes) {
        static Group of(List<@Nullable String> row) {
            return new Group(
                    (int) number(row, 0),
                    Optional.ofNullable(row.get(1)),
                    Boolean.parseBoolean(row.get(2)),
                    number(row, 3),
                    number(row, 4),
                    number(row, 5));
        }
    }

    /** With the rows of the table and of each partition counted. */
    public TableStatistics counted(TableStatistics table) {
        String keys = table.partitionColumns().stream()
                .map(key -> Name.quoted(key.name()))
                .collect(joining(", "));
        String from = " FROM " + table.name().quoted();
        Map<List<@Nullable String>, Long> counts = new HashMap<>();
        session.rows("SELECT count(*)" + (keys.isEmpty() ? from : ", " + keys + from + " GROUP BY " + keys))
                .forEach(row -> counts.put(row.subList(1, row.size()), number(row, 0)));
        return table.withSizes(
                table.size()
                        .withRows(counts.values().stream()
                                .mapToLong(Long::longValue)
                                .sum()),
                table.partitions().stream()
                        .map(part -> counts.containsKey(part.values())
                                ? new TableStatistics.Partition(
                                        part.values(), part.size().withRows(counts.get(part.values())))
                                : part)
                        .toList());
    }

    public TableStatistics scanned(TableStatistics outline, boolean keyValues) {
        TableStatistics table = counted(outline);
        List<TableStatistics.Attribute> columns = Stream.concat(
                        table.columns().stream(), table.partitionColumns().stream())
                .filter(TableStatistics.Attribute::isComparable)
                .toList();
        Map<TableStatistics.Attribute, ColumnValues> measured = new HashMap<>();
        for (int first = 0; first < columns.size(); first += columnsAtOnce) {
            measured.putAll(
                    values(table, columns.subList(first, Math.min(first + columnsAtOnce, columns.size())), keyValues));
        }
        return table.withValues(column -> Optional.ofNullable(measured.get(column)));
    }

    /** In one pass over a table that has been {@link #counted}. */
    public Map<TableStatistics.Attribute, ColumnValues> values(
            TableStatistics table, List<TableStatistics.Attribute> columns, boolean keyValues) {
        long heavyRows = (long) Math.ceil((double) table.size().rows().orElseThrow() * LEAST_SHARE);
        List<Group> groups = session.rows(SUMMARY.formatted(heavyRows, frequencies(table.name(), columns))).stream()
                .map(Group::of)
                .toList();
        return IntStream.range(0, columns.size())
                .boxed()
                .collect(toMap(
                        columns::get,
                        place -> summary(
                                groups.stream()
                                        .filter(group -> group.place() == place)
                                        .toList(),
                                keyValues)));
    }

    /** A lone column is grouped before it is spelt, which spells each value only once. */
    private static String frequencies(TableName table, List<TableStatistics.Attribute> columns) {
        if (columns.size() == 1) {
            return "SELECT 0 AS place, cast(v AS string) AS spelt, count(*) AS n FROM (SELECT %s AS v FROM %s) one GROUP BY v"
                    .formatted(Name.quoted(columns.get(0).name()), table.quoted());
        }
        String cells = columns.stream()
                .map(column -> "cast(" + Name.quoted(column.name()) + " AS string)")
                .collect(joining(", "));
        return """
                SELECT place, spelt, count(*) AS n
                FROM (SELECT posexplode(array(%s)) AS (place, spelt) FROM %s) cells GROUP BY place, spelt
                """.formatted(cells, table.quoted());
    }

    private static ColumnValues summary(List<Group> groups, boolean keyValues) {
        long rows = groups.stream().mapToLong(Group::rows).sum();
        return new ColumnValues(
                groups.stream()
                        .filter(group -> !group.absent())
                        .mapToLong(Group::keys)
                        .sum(),
                ColumnValues.share(
                        groups.stream()
                                .filter(Group::absent)
                                .mapToLong(Group::rows)
                                .sum(),
                        rows),
                ColumnValues.average(
                        (double) groups.stream().mapToLong(Group::bytes).sum(), rows),
                groups.stream()
                        .filter(group -> group.heavy().isPresent())
                        .sorted(Comparator.comparingLong(Group::rows)
                                .reversed()
                                .thenComparing(group -> group.heavy().orElse("")))
                        .limit(HEAVY_KEYS)
                        .map(group -> new ColumnValues.HeavyKey(
                                ColumnValues.share(group.rows(), rows),
                                group.heavy().filter(value -> keyValues)))
                        .toList(),
                true);
    }

    /** A sum over nothing but NULL is 0. */
    private static long number(List<@Nullable String> row, int column) {
        return Long.parseLong(Objects.requireNonNullElse(row.get(column), "0"));
    }
}
